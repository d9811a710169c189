#include "base/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>

#include "base/windows/win32.hpp"

namespace hitgrid::sandbox {
namespace {

struct Tasks {
  std::size_t count;
  const std::function<void(std::size_t)>& task;
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr first_failure;

  void run_some() noexcept {
    try {
      for (std::size_t index = next++; index < count && !failed; index = next++) task(index);
    } catch (...) {
      if (!failed.exchange(true)) first_failure = std::current_exception();
    }
  }
};

class SystemExecutor final : public Executor {
 public:
  std::size_t concurrency() const override { return cores_; }

  void run(std::size_t count, const std::function<void(std::size_t)>& task) override {
    Tasks tasks{count, task};
    const PTP_WORK work = CreateThreadpoolWork(
        [](PTP_CALLBACK_INSTANCE, void* shared, PTP_WORK) { static_cast<Tasks*>(shared)->run_some(); },
        &tasks, nullptr);
    for (std::size_t helper = 1; work != nullptr && helper < std::min(count, cores_); ++helper)
      SubmitThreadpoolWork(work);
    tasks.run_some();
    if (work != nullptr) {
      WaitForThreadpoolWorkCallbacks(work, TRUE);  // Those that have not started are not needed.
      CloseThreadpoolWork(work);
    }
    if (tasks.first_failure) std::rethrow_exception(tasks.first_failure);
  }

 private:
  std::size_t cores_ = std::max(1U, std::thread::hardware_concurrency());
};

}  // namespace

Executor& thread_pool() {
  static SystemExecutor executor;
  return executor;
}

}  // namespace hitgrid::sandbox
