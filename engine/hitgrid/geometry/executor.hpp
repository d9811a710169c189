#pragma once

#include <cstddef>
#include <functional>

namespace hitgrid {

/// Lends the caller's threads to the engine, which starts none of its own.
class Executor {
 public:
  virtual ~Executor() = default;

  /// How many tasks can run at once.
  virtual std::size_t concurrency() const = 0;

  /// Calls `task` once with each number below `count`, on any threads, and returns when all calls have.
  virtual void run(std::size_t count, const std::function<void(std::size_t)>& task) = 0;
};

}  // namespace hitgrid
