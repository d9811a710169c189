#include "simulation/step/timeline.hpp"

#include <algorithm>

namespace hitgrid::sandbox {

Timeline::Timeline(const Scene& scene) : source_(scene.source) {
  for (std::size_t index = 0; index < scene.casts.size(); ++index) {
    const std::optional<LogMoment> moment = LogMoment::of(scene, scene.casts[index]);
    if (!moment) {
      untimed_.push_back(index);
      continue;
    }
    casts_.emplace_back(moment->time, index);
    moments_.push_back(*moment);
  }
  std::ranges::sort(casts_);
  std::ranges::sort(moments_);
  moments_.erase(std::unique(moments_.begin(), moments_.end()), moments_.end());
}

std::span<const LogMoment> Timeline::moments_in(std::int64_t step) const {
  const auto [first, end] = std::ranges::equal_range(
      moments_, step, {}, [&](const LogMoment& moment) { return step_of(moment.time); });
  return {first, end};
}

std::span<const Timeline::TimedCast> Timeline::casts_between(double from, double to) const {
  return {std::ranges::lower_bound(casts_, from, {}, &TimedCast::first),
          std::ranges::lower_bound(casts_, std::max(from, to), {}, &TimedCast::first)};
}

std::vector<std::size_t> Timeline::casts_at(double time) const {
  std::vector<std::size_t> places = untimed_;
  for (const TimedCast& cast : std::ranges::equal_range(casts_, time, {}, &TimedCast::first))
    places.push_back(cast.second);
  std::ranges::sort(places);
  return places;
}

double Timeline::time_of(std::int64_t step) const {
  return times().value_or(TimeSpan{}).first + static_cast<double>(step) / steps_per_second;
}

std::int64_t Timeline::step_of(double time) const {
  const auto [first, last] = times().value_or(TimeSpan{0, std::numeric_limits<double>::infinity()});
  const double steps = std::round((std::clamp(time, first, last) - first) * steps_per_second);
  return static_cast<std::int64_t>(std::min(steps, static_cast<double>(max_step)));
}

std::optional<std::int64_t> Timeline::last_step() const {
  const std::optional<TimeSpan> span = times();
  return span ? std::optional(step_of(span->last)) : std::nullopt;
}

}  // namespace hitgrid::sandbox
