#pragma once

#include <memory>

#include "analysis/stencils/advisor.hpp"

namespace hitgrid::sandbox {

/// A sweep on a thread of its own, for a window that must not wait.
class AdvisorRun {
 public:
  AdvisorRun(io::Encounter encounter, AdvisorOptions options);
  /// Cancels, and waits for the setting being measured. To avoid that wait, cancel and keep it until
  /// finished.
  ~AdvisorRun();

  struct Status {
    Advice advice;  ///< So far.
    bool finished = false;
    std::string fault;  ///< Why it failed, if it did.
  };
  Status status() const;

  /// Returns at once. What has been measured stays.
  void cancel();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hitgrid::sandbox
