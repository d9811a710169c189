#pragma once

#include <thread>

#include "base/background.hpp"

namespace hitgrid::sandbox {

/// Keeps up with a question that changes, in the background, so that a slow one never holds up a frame.
/// Questions that come and go meanwhile are skipped.
template <class Question, class Answer>
class LatestAnswer {
 public:
  explicit LatestAnswer(Answer (*work)(const Question&)) : work_(work) {}

  /// Call in each frame. True once `answer` is for this question.
  bool ask(const Question& question) {
    collect();
    if (job_.running() || question_ == question) return question_ == question;
    asked_ = question;
    job_.start([work = work_, question] { return work(question); });
    // Most take only a moment, and then show in the same frame.
    for (int naps = 0; naps < 8 && job_.running(); ++naps) {
      std::this_thread::sleep_for(std::chrono::microseconds(400));
      collect();
    }
    return question_ == question;
  }

  /// The last that was finished, and what it answers. There is none at first, or if the work failed.
  const std::optional<Answer>& answer() const { return answer_; }
  const std::optional<Question>& question() const { return question_; }

 private:
  void collect() {
    if (auto outcome = job_.take()) {
      answer_ = std::move(outcome->value);
      question_ = asked_;
    }
  }

  Answer (*work_)(const Question&);
  Background<Answer> job_;
  std::optional<Question> asked_;
  std::optional<Question> question_;
  std::optional<Answer> answer_;
};

}  // namespace hitgrid::sandbox
