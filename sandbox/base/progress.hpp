#pragma once

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

/// Shows on a terminal what a command is doing, once it has run for two seconds.
namespace hitgrid {

/// A line on standard error that names each `Progress` of this thread, and counts the seconds. Where standard
/// error is no terminal, it does nothing. It leaves no trace. A thread has one at a time.
class ProgressLine {
 public:
  explicit ProgressLine(std::string command);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  /// Writes to standard output or standard error, with this thread's line out of the way if it has one.
  /// False, with `errno` set, if that failed.
  static bool write(std::FILE* stream, std::string_view text);

  class Display;

 private:
  std::unique_ptr<Display> display_;
};

/// One piece of long work, for as long as this object lives. It is cheap enough to update for every row.
/// The thread that makes it must destroy it.
class Progress {
 public:
  /// As in "reading agents.csv". With a `total` of 0, no share is shown.
  explicit Progress(std::string activity, std::uint64_t total = 0);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// One thread at a time may call these.
  void set(std::uint64_t done) { done_.store(done, std::memory_order_relaxed); }
  void advance(std::uint64_t more = 1) { set(done_.load(std::memory_order_relaxed) + more); }
  void set_total(std::uint64_t total) { total_.store(total, std::memory_order_relaxed); }

  /// "reading agents.csv 42%"
  std::string text() const;

 private:
  std::string activity_;
  std::atomic<std::uint64_t> total_;
  std::atomic<std::uint64_t> done_ = 0;
};

}  // namespace hitgrid
