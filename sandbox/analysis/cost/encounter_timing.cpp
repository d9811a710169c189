#include "analysis/cost/encounter_timing.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/answers/log_sweep.hpp"
#include "base/progress.hpp"
#include "solvers/among_walls.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_moments = 24;

class EncounterTimer {
 public:
  EncounterTimer(const io::Encounter& encounter, std::span<const TimedMethod> methods, std::size_t groups,
                 const TimingPlan& plan)
      : encounter_(encounter), plan_(plan), by_moment_(!encounter.tracks.empty() || encounter.has_maps()) {
    std::vector<Routine> routines(methods.size());
    std::ranges::transform(methods, routines.begin(), &TimedMethod::routine);
    if (!plan_.clock) plan_.clock = clock_for(routines);
    const std::size_t ticks = std::max<std::size_t>(groups, 1) * (by_moment_ ? most_moments : 1);
    const double ns_each = plan.seconds * 1e9 / static_cast<double>(ticks);
    budget_ns_ = ns_each * static_cast<double>(methods.size());
    const double batch_ns = std::clamp(ns_each / static_cast<double>(4 * plan.least_rounds), 1e4, 1e5);
    for (const TimedMethod& method : methods) {
      timers_.emplace_back(with_line(method.routine, encounter.lines),
                           TimerOptions{method.grid, plan_.clock, batch_ns});
    }
  }

  Readings time(const CastGroup& group) {
    if (group.casts.empty()) return Readings(timers_.size(), std::vector<TickSample>(1));
    if (by_moment_) return time_moments(group);
    std::vector<Cast> casts(group.casts.size());
    std::ranges::transform(group.casts, casts.begin(),
                           [&](std::size_t cast) { return encounter_.casts[cast].cast; });
    return time_rounds(tick_of(encounter_.agents, casts, {}), 0);
  }

 private:
  TickWork tick_of(std::span<const Agent> agents, std::span<const Cast> casts, io::MapName map) const {
    return {.agents = arrays_from(agents), .casts = casts, .walls = encounter_.walls_on(map)};
  }

  /// With `rounds` 0, as many as the budget allows.
  Readings time_rounds(const TickWork& work, std::size_t rounds) {
    const double end = plan_.clock() + budget_ns_;
    const auto goes_on = [&](std::size_t round) {
      if (rounds > 0) return round < rounds;
      return round < plan_.least_rounds || (round < 3 * enough_pairs && plan_.clock() < end);
    };
    Readings readings(timers_.size());
    for (std::size_t round = 0; goes_on(round); ++round) {
      for (std::size_t turn = 0; turn < timers_.size(); ++turn) {
        const std::size_t place = timer_at(turn, timers_.size(), round);
        TickTimer& timer = timers_[place];
        const bool new_agents = timer.samples.empty() || (by_moment_ && round == 0);
        plan_.upkeep || new_agents ? timer.time_tick(work) : timer.time_casts(work);
        readings[place].push_back(timer.samples.back());
      }
    }
    return readings;
  }

  Readings time_moments(const CastGroup& group) {
    std::vector<Slot> everyone(std::max(encounter_.tracks.size(), encounter_.agents.size()));
    std::iota(everyone.begin(), everyone.end(), Slot{0});
    const auto moment_of = [&](std::size_t cast) {
      const io::CastRecord& record = encounter_.casts[cast];
      return std::pair(encounter_.tracks.empty() ? 0 : encounter_.time_met(record), record.map);
    };
    std::vector<std::size_t> order = group.casts;
    std::ranges::sort(order, {}, moment_of);
    // Moments are drawn by cast, so a busy one weighs as much as its casts.
    const std::vector<std::size_t> drawn = even_sample<std::size_t>(order, most_moments);
    const auto count = static_cast<double>(drawn.size());
    Readings sums(timers_.size());
    Moment moment;
    for (const std::size_t cast : drawn) {
      moment.fill(encounter_, std::ranges::equal_range(order, moment_of(cast), {}, moment_of), everyone);
      const Readings readings = time_rounds(tick_of(moment.agents, moment.casts, moment.map), sums[0].size());
      for (std::size_t method = 0; method < sums.size(); ++method) {
        sums[method].resize(readings[method].size());
        for (std::size_t round = 0; round < sums[method].size(); ++round) {
          for (const auto part :
               {&TickSample::upkeep_ns, &TickSample::ns_per_cast, &TickSample::casts, &TickSample::agents}) {
            sums[method][round].*part += readings[method][round].*part / count;
          }
        }
      }
    }
    return sums;
  }

  const io::Encounter& encounter_;
  TimingPlan plan_;
  bool by_moment_;
  double budget_ns_ = 0;  ///< For all rounds of one tick.
  std::vector<TickTimer> timers_;
};

}  // namespace

std::vector<Readings> time_encounter(const io::Encounter& encounter, std::span<const TimedMethod> methods,
                                     std::span<const CastGroup> groups, const TimingPlan& plan) {
  if (methods.empty()) return std::vector<Readings>(groups.size());
  EncounterTimer timer(encounter, methods, groups.size(), plan);
  std::vector<Readings> readings;
  readings.reserve(groups.size());
  Progress progress("timing", groups.size() > 1 ? groups.size() : 0);
  for (const CastGroup& group : groups) {
    readings.push_back(timer.time(group));
    progress.advance();
  }
  return readings;
}

}  // namespace hitgrid::sandbox
