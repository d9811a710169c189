#include "base/background.hpp"

#include <gtest/gtest.h>

#include <stdexcept>
#include <thread>

namespace hitgrid::sandbox {
namespace {

Background<int>::Outcome outcome_of(Background<int>& job) {
  for (;; std::this_thread::yield()) {
    if (auto outcome = job.take()) return *outcome;
  }
}

TEST(Background, NewWorkStartsAndFailsWhileAbandonedWorkIsStuck) {
  std::promise<void> release;
  Background<int> job;
  job.start([stuck = release.get_future().share()] {
    stuck.wait();
    return 1;
  });
  EXPECT_FALSE(job.take());
  job.start([] { return 2; });
  EXPECT_EQ(outcome_of(job).value, 2);
  job.start([]() -> int { throw std::runtime_error("no good"); });
  EXPECT_EQ(outcome_of(job).error, "no good");
  release.set_value();
}

// Runs until it is cancelled, unless the question is 0.
int endless(const int& question, const Progress<int>& progress) {
  while (question != 0 && progress(-question)) std::this_thread::yield();
  return question;
}

TEST(LatestAnswer, ShowsProgressAndNeverTakesCancelledWorkForFinished) {
  LatestAnswer<int, int> latest(endless);
  while (latest.answer() != -5) ASSERT_FALSE(latest.ask(5));
  EXPECT_FALSE(latest.ask(6));
  for (int frame = 0; frame < 1000; ++frame) ASSERT_FALSE(latest.ask(5));
  while (!latest.ask(0)) std::this_thread::yield();
  EXPECT_EQ(latest.answer(), 0);
}

}  // namespace
}  // namespace hitgrid::sandbox
