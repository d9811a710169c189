#include "base/thread_pool.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace hitgrid::sandbox {
namespace {

class TbbExecutor final : public Executor {
 public:
  std::size_t concurrency() const override { return tbb::this_task_arena::max_concurrency(); }

  void run(std::size_t count, const std::function<void(std::size_t)>& task) override {
    tbb::parallel_for(
        std::size_t{0}, count, [&](std::size_t index) { task(index); }, tbb::simple_partitioner{});
  }
};

}  // namespace

Executor& thread_pool() {
  static TbbExecutor executor;
  return executor;
}

}  // namespace hitgrid::sandbox
