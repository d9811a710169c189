#include "simulation/step/schedule.hpp"

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

std::int64_t whole_steps(double seconds) { return std::llround(seconds * steps_per_second); }

UseSteps first_use(const SceneCast& entry) {
  const Schedule& schedule = *entry.schedule;
  const std::int64_t begins = whole_steps(schedule.start);
  const std::int64_t lands = begins + whole_steps(schedule.wind_up);
  if (has_flight(entry.cast)) {
    const double flight = std::ceil(entry.cast.shape.length / entry.cast.speed * steps_per_second);
    return {begins, lands, lands + std::max<std::int64_t>(std::llround(flight), 1)};
  }
  // A use ends when the next lands.
  const double lasts = schedule.repeat > 0 ? std::min(schedule.duration, schedule.repeat) : schedule.duration;
  return {begins, lands, lands + std::max<std::int64_t>(whole_steps(lasts), 1) - 1};
}

}  // namespace

std::vector<UseSteps> uses_between(const SceneCast& cast, std::int64_t first, std::int64_t last,
                                   std::int64_t most) {
  const UseSteps use = first_use(cast);
  const std::int64_t period = std::max<std::int64_t>(whole_steps(cast.schedule->repeat), 1);
  std::vector<UseSteps> uses;
  if (last < use.begins) return uses;
  const std::int64_t latest = cast.schedule->repeat > 0 ? (last - use.begins) / period : 0;
  const std::int64_t earliest = first > use.last ? (first - use.last + period - 1) / period : 0;
  for (std::int64_t number = std::max(earliest, latest - most + 1); number <= latest; ++number)
    uses.push_back({use.begins + number * period, use.lands + number * period, use.last + number * period});
  return uses;
}

bool is_fight(const Scene& scene) {
  return std::ranges::any_of(scene.casts, [](const SceneCast& cast) { return cast.schedule.has_value(); });
}

double fight_seconds(const Scene& scene) {
  double seconds = 10;
  for (const SceneCast& cast : scene.casts) {
    if (!cast.schedule) continue;
    seconds = std::max(
        {seconds, cast.schedule->repeat, static_cast<double>(first_use(cast).last + 1) / steps_per_second});
  }
  return std::ceil(seconds);
}

}  // namespace hitgrid::sandbox
