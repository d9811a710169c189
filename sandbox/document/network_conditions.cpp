#include "document/network_conditions.hpp"

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

namespace hitgrid::sandbox {

void validate(const NetworkConditions& conditions) {
  check_size("the latency", conditions.latency);
  check_size("the interpolation delay", conditions.interpolation);
  check_size("the stall's start", conditions.stall_start);
  check_size("the stall's length", conditions.stall_length);
  check_size("the stall's period", conditions.stall_period);
  if (conditions.stall_period > 0 && conditions.stall_period <= conditions.stall_length) {
    throw InputError("the stall's period is " + to_text(conditions.stall_period) +
                     ", but must be 0 or above its length of " + to_text(conditions.stall_length));
  }
}

double stall_end(const NetworkConditions& conditions, double time) {
  double into = time - conditions.stall_start;
  if (into < 0) return time;
  if (conditions.stall_period > 0) into = std::fmod(into, conditions.stall_period);
  return time + std::max(conditions.stall_length - into, 0.0);
}

}  // namespace hitgrid::sandbox
