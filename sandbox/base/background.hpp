#pragma once

#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

/// Work on other threads, so that frames go on. No call waits for the work; only a destructor does.
namespace hitgrid::sandbox {

/// For long work to hand over what it has so far. False once it is cancelled, and should return.
template <class Value>
using Progress = std::function<bool(Value so_far)>;

/// One piece of work at a time. The work must own all that it reads.
template <class Value>
class Background {
 public:
  struct Outcome {
    std::optional<Value> value;
    std::string error;
  };

  Background() = default;
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background() { cancel(); }

  /// Until its outcome is taken.
  bool running() const { return future_.valid(); }

  /// Abandons any earlier work. `work` takes nothing, or a `Progress<Value>`.
  template <class Work>
  void start(Work work) {
    abandon();
    future_ = std::async(std::launch::async, [work = std::move(work), shared = shared_]() -> Outcome {
      try {
        if constexpr (std::is_invocable_v<const Work&>) {
          return {work(), {}};
        } else {
          return {work(Progress<Value>(std::bind_front(&Shared::report, shared))), {}};
        }
      } catch (const std::bad_alloc&) {
        return {{}, "There is not enough memory for that."};
      } catch (const std::exception& error) {
        return {{}, error.what()};
      }
    });
  }

  /// Asks the work to stop at its next report. It still has an outcome.
  void cancel() {
    const std::scoped_lock lock(shared_->mutex);
    shared_->cancelled = true;
  }

  /// Cancels it and forgets it.
  void abandon() {
    cancel();
    shared_ = std::make_shared<Shared>();
    std::erase_if(abandoned_, is_ready);
    if (running()) abandoned_.push_back(std::move(future_));
  }

  /// The latest report, once.
  std::optional<Value> take_progress() {
    const std::scoped_lock lock(shared_->mutex);
    return std::exchange(shared_->so_far, std::nullopt);
  }

  /// Once, when the work is done.
  std::optional<Outcome> take() {
    if (!running() || !is_ready(future_)) return std::nullopt;
    take_progress();
    return future_.get();
  }

 private:
  struct Shared {
    std::mutex mutex;
    std::optional<Value> so_far;
    bool cancelled = false;

    bool report(Value value) {
      const std::scoped_lock lock(mutex);
      so_far = std::move(value);
      return !cancelled;
    }
  };

  static bool is_ready(const std::future<Outcome>& future) {
    return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  std::future<Outcome> future_;
  std::vector<std::future<Outcome>>
      abandoned_;  ///< Kept until they end, since dropping a future waits for it.
};

/// Keeps up with a question that changes. Questions that come and go while one is worked on are skipped.
template <class Question, class Answer>
class LatestAnswer {
 public:
  using Work = std::function<Answer(const Question&, const Progress<Answer>&)>;

  explicit LatestAnswer(Work work) : work_(std::move(work)) {}
  explicit LatestAnswer(Answer (*work)(const Question&))
      : work_([work](const Question& question, const Progress<Answer>& /*progress*/) {
          return work(question);
        }) {}

  /// Call in each frame. True once the work on this question has finished.
  bool ask(const Question& question) {
    if (job_.running() && asked_ != question) {
      job_.cancel();
      cancelled_ = true;
    }
    if (auto outcome = job_.take()) {
      keep(std::move(*outcome), !cancelled_);
    } else if (std::optional<Answer> so_far = job_.take_progress()) {
      keep({std::move(so_far), {}}, false);
    }
    const bool done = finished_ && question_ == question;
    if (done || job_.running()) return done;
    asked_ = question;
    cancelled_ = false;
    job_.start(
        [work = work_, question](const Progress<Answer>& progress) { return work(question, progress); });
    return false;
  }

  /// The latest, finished or not, and what it answers. There is none at first, or after an `error`.
  const std::optional<Answer>& answer() const { return outcome_.value; }
  const std::string& error() const { return outcome_.error; }
  const std::optional<Question>& question() const { return question_; }

 private:
  using Outcome = typename Background<Answer>::Outcome;

  void keep(Outcome outcome, bool finished) {
    outcome_ = std::move(outcome);
    question_ = asked_;
    finished_ = finished;
  }

  Work work_;
  std::optional<Question> asked_;
  std::optional<Question> question_;
  Outcome outcome_;
  bool finished_ = false;
  bool cancelled_ = false;
  Background<Answer> job_;
};

}  // namespace hitgrid::sandbox
