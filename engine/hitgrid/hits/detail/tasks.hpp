#pragma once

#include <algorithm>
#include <exception>
#include <hitgrid/geometry/executor.hpp>
#include <mutex>

namespace hitgrid::detail {

/// The numbers from `begin` up to, but not including, `end`.
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
};

/// Results that are kept for each part of a job fit an array of this size.
inline constexpr std::size_t max_parts = 64;

/// A pass over fewer agents than this is done before another thread could wake.
inline constexpr std::size_t min_agents_per_part = 32'768;

/// Into how many parts to cut `count` items, so that no part has fewer than `least`.
inline std::size_t parts_for(const Executor* executor, std::size_t count, std::size_t least,
                             std::size_t parts_per_thread = 1) {
  if (executor == nullptr || executor->concurrency() < 2) return 1;
  const std::size_t most =
      std::min(std::min(executor->concurrency(), max_parts) * parts_per_thread, max_parts);
  return std::clamp<std::size_t>(count / least, 1, most);
}

inline Range part_of(std::size_t count, std::size_t part, std::size_t parts) {
  if (parts == 1) return {0, count};
  return {count * part / parts, count * (part + 1) / parts};
}

template <class Visit>
void for_each_block(Range range, std::size_t block_size, const Visit& visit) {
  for (std::size_t begin = range.begin; begin < range.end; begin += block_size) {
    visit(Range{begin, std::min(begin + block_size, range.end)});
  }
}

template <class Visit>
void for_each_block_backwards(Range range, std::size_t block_size, const Visit& visit) {
  for (std::size_t end = range.end; end > range.begin;) {
    const std::size_t begin = end - std::min(block_size, end - range.begin);
    visit(Range{begin, end});
    end = begin;
  }
}

/// Calls `task` for each part. No exception passes through the executor: that of the lowest part is thrown
/// once all have run, so the error is the same with any number of threads.
template <class Task>
void run_parts(Executor* executor, std::size_t parts, const Task& task) {
  if (executor == nullptr || parts == 1) {
    for (std::size_t part = 0; part < parts; ++part) task(part);
    return;
  }
  struct {
    const Task& task;
    std::size_t failed_part;
    std::exception_ptr failure;
    std::mutex mutex;
  } job{task, parts, nullptr, {}};
  // A single captured reference fits inside std::function, which therefore does not allocate.
  executor->run(parts, [&job](std::size_t part) {
    try {
      job.task(part);
    } catch (...) {
      const std::lock_guard lock(job.mutex);
      if (part > job.failed_part) return;
      job.failed_part = part;
      job.failure = std::current_exception();
    }
  });
  if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace hitgrid::detail
