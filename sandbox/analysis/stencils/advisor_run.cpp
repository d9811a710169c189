#include "analysis/stencils/advisor_run.hpp"

#include <mutex>
#include <thread>

namespace hitgrid::sandbox {

struct AdvisorRun::State {
  std::mutex mutex;
  Status status;
  bool cancelled = false;
  std::thread thread;

  void sweep(const io::Encounter& encounter, const AdvisorOptions& options) {
    std::string fault;
    try {
      advise(encounter, options, [&](const Advice& so_far) {
        const std::scoped_lock lock(mutex);
        status.advice = so_far;
        return !cancelled;
      });
    } catch (const std::exception& error) {
      fault = error.what();
    }
    const std::scoped_lock lock(mutex);
    status.fault = std::move(fault);
    status.finished = true;
  }
};

AdvisorRun::AdvisorRun(io::Encounter encounter, AdvisorOptions options) : state_(std::make_unique<State>()) {
  state_->thread = std::thread(&State::sweep, state_.get(), std::move(encounter), std::move(options));
}

AdvisorRun::~AdvisorRun() {
  cancel();
  state_->thread.join();
}

AdvisorRun::Status AdvisorRun::status() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->status;
}

void AdvisorRun::cancel() {
  const std::scoped_lock lock(state_->mutex);
  state_->cancelled = true;
}

}  // namespace hitgrid::sandbox
