#pragma once

namespace hitgrid::sandbox {

/// All in seconds.
struct NetworkConditions {
  double latency = 0.05;  ///< One way: from an agent to the server, and again from there to the observer.
  /// How far behind its newest news the observer shows others, so that it can glide from update to update.
  double interpolation = 0.1;
  /// During a stall nothing reaches the server; at its end all that was held arrives at once.
  double stall_start = 0;
  double stall_length = 0;
  double stall_period = 0;  ///< From one stall's start to the next's; 0 for a single stall.

  friend bool operator==(const NetworkConditions&, const NetworkConditions&) = default;
};

/// Throws InputError for a negative time, or stalls that leave no gap.
void validate(const NetworkConditions& conditions);

/// When the stall that is under way at `time` ends; `time` itself if there is none.
double stall_end(const NetworkConditions& conditions, double time);

}  // namespace hitgrid::sandbox
