#include "simulation/step/timeline.hpp"

#include <algorithm>

namespace hitgrid::sandbox {

Timeline::Timeline(const Scene& scene) {
  if (!scene.is_log()) return;
  start_ = scene.roster->tracks.front().samples.front().time;
  double end = start_;
  for (const io::Track& track : scene.roster->tracks) {
    start_ = std::min(start_, track.samples.front().time);
    end = std::max(end, track.samples.back().time);
  }
  last_step_ = step_of(end);
}

double Timeline::time_of(std::int64_t step) const {
  return start_ + static_cast<double>(step) / steps_per_second;
}

std::int64_t Timeline::step_of(double time) const {
  const auto last = static_cast<double>(last_step_.value_or(max_step));
  return static_cast<std::int64_t>(std::clamp(std::round((time - start_) * steps_per_second), 0.0, last));
}

}  // namespace hitgrid::sandbox
