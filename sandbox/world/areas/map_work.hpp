#pragma once

#include <future>
#include <hitgrid/geometry/cell.hpp>

#include "world/areas/indexed_map.hpp"

namespace hitgrid::sandbox {

/// Something worked out from a map and a cell size on another thread, since a large map can take seconds.
template <class Result>
class MapWork {
 public:
  using Cell = std::optional<CellSize>;
  using Work = Result (*)(const AreaMap&, Cell);

  explicit MapWork(Work work) : work_(work) {}

  /// Call each frame. True when the result for these has just come.
  bool update(const std::shared_ptr<const IndexedMap>& map, Cell cell) {
    if (Task wanted{map, cell}; wanted != wanted_) {
      wanted_ = std::move(wanted);
      outcome_ = {};
      busy_ = true;
    }
    if (!busy_) return false;
    std::chrono::milliseconds patience{0};
    if (!running_.valid()) {
      started_ = wanted_;
      running_ = std::async(std::launch::async, run, work_, started_);
      patience = std::chrono::milliseconds(25);  // A small map is then never seen without its result.
    }
    if (running_.wait_for(patience) != std::future_status::ready) return false;
    Outcome outcome = running_.get();
    busy_ = started_ != wanted_;
    if (!busy_) outcome_ = std::move(outcome);
    return !busy_;
  }

  bool busy() const { return busy_; }
  /// Null while busy, and after a `problem`.
  const Result* result() const { return outcome_.result ? &*outcome_.result : nullptr; }
  const std::string& problem() const { return outcome_.problem; }

 private:
  using Task = std::pair<std::shared_ptr<const IndexedMap>, Cell>;
  struct Outcome {
    std::optional<Result> result;
    std::string problem;
  };

  static Outcome run(Work work, const Task& task) {
    try {
      return {work(task.first->map, task.second), {}};
    } catch (const InputError& error) {
      return {std::nullopt, error.what()};
    } catch (const std::bad_alloc&) {
      return {std::nullopt, "there is not enough memory"};
    }
  }

  Work work_;
  Task wanted_;
  Task started_;
  bool busy_ = false;
  Outcome outcome_;
  std::future<Outcome> running_;
};

}  // namespace hitgrid::sandbox
