#pragma once

#include <future>
#include <hitgrid/geometry/limits.hpp>
#include <optional>
#include <string>

namespace hitgrid::sandbox {

/// One piece of work at a time on another thread, so that frames go on. The work must own all that it reads.
template <class Value>
class Background {
 public:
  struct Outcome {
    std::optional<Value> value;
    std::string error;
  };

  bool running() const { return future_.valid(); }

  /// Only while not running.
  template <class Work>
  void start(Work work) {
    future_ = std::async(std::launch::async, [work = std::move(work)]() -> Outcome {
      try {
        return {work(), {}};
      } catch (const InputError& error) {
        return {{}, error.what()};
      } catch (const std::bad_alloc&) {
        return {{}, "There is not enough memory for that."};
      }
    });
  }

  /// Once, when the work is done.
  std::optional<Outcome> take() {
    if (!running() || future_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return std::nullopt;
    return future_.get();
  }

 private:
  std::future<Outcome> future_;
};

}  // namespace hitgrid::sandbox
