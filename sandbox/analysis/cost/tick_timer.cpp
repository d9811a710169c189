#include "analysis/cost/tick_timer.hpp"

#include <algorithm>

#include "base/platform.hpp"
#include "base/profiler.hpp"

namespace hitgrid::sandbox {
namespace {

/// Work that lasts longer than this does not fit the caches, so what ran before it makes no difference.
constexpr double longest_warmed_ns = 2e7;
constexpr int ticks_between_restarts = 7;

double wall_ns() {
  static const Stopwatch watch;
  return watch.ms() * 1e6;
}

}  // namespace

Clock clock_for(std::span<const Routine> routines) {
  return std::ranges::count(routines, RoutineKind::plugin, &Routine::kind) > 0 ? wall_ns
                                                                               : platform::thread_ns;
}

TickTimer::TickTimer(Routine routine, TimerOptions options)
    : routine_(std::move(routine)), options_(std::move(options)) {}

template <class Action>
double TickTimer::ns_of(const Action& action, double expected_ns) const {
  const int repeats =
      static_cast<int>(std::clamp(options_.batch_ns / std::max(expected_ns, 1.0), 1.0, 2000.0));
  const double start = options_.clock();
  for (int repeat = 0; repeat < repeats; ++repeat) action();
  return std::max(options_.clock() - start, 1.0) / repeats;
}

void TickTimer::choose_casts(const TickWork& work) {
  // An index answers large batches more cheaply, so it gets longer ones than a scan does.
  const double affordable = 50 * options_.batch_ns / ns_per_cast_;
  const double count = routine_.indexed ? affordable : std::max(affordable / 10, std::min(affordable, 16.0));
  casts_ = even_sample(work.casts, static_cast<std::size_t>(std::clamp(count, 3.0, 1e9)));
}

// A running server has its buffers grown and its stencils baked, so none of this is timed.
void TickTimer::restart(const TickWork& work) {
  const double start = options_.clock();
  solver_ = routine_.start(options_.grid);
  solver_->assign(work.agents, nullptr);
  for (const std::size_t count : {3, 48}) {
    if (!samples.empty() || ns_per_cast_ * 48 > 50 * options_.batch_ns) break;
    casts_ = even_sample(work.casts, count);
    query();
    ns_per_cast_ = ns_of([&] { query(); }, options_.batch_ns) / static_cast<double>(casts_.size());
  }
  choose_casts(work);
  query();
  restart_ns_ = options_.clock() - start;
  ns_since_restart_ = 0;
  ticks_since_restart_ = 0;
}

void TickTimer::time_tick(const TickWork& work) {
  walls_ = work.walls;
  // Where a solver's memory happens to lie can cost it several percent, so it is moved now and then.
  const bool due = ticks_since_restart_ >= ticks_between_restarts && ns_since_restart_ > 2 * restart_ns_;
  if (!solver_ || due) restart(work);
  const double start = options_.clock();
  choose_casts(work);
  const auto tick = [&] {
    solver_->assign(work.agents, nullptr);
    query();
  };
  // The first run fills the caches, which the last routine or the last frame has emptied.
  if (tick_ns_ < longest_warmed_ns) tick_ns_ = ns_of(tick, options_.batch_ns);
  tick_ns_ = ns_of(tick, tick_ns_);
  // The upkeep is what the tick takes beyond its casts, since a plugin builds its index within the first one.
  const auto timed = static_cast<double>(casts_.size());
  const double casts_ns = ns_of([&] { query(); }, ns_per_cast_ * timed);
  ns_per_cast_ = casts_ns / timed;
  samples.push_back({tick_ns_ - casts_ns, ns_per_cast_,
                     static_cast<double>(std::max(work.cast_count, work.casts.size())),
                     static_cast<double>(work.agents.count)});
  ns_since_restart_ += options_.clock() - start;
  ++ticks_since_restart_;
}

void TickTimer::time_casts(const TickWork& work) {
  walls_ = work.walls;
  choose_casts(work);
  const auto timed = static_cast<double>(casts_.size());
  const double warm_ns = ns_of([&] { query(); }, options_.batch_ns);
  ns_per_cast_ = ns_of([&] { query(); }, std::min(warm_ns, ns_per_cast_ * timed)) / timed;
  TickSample sample = samples.back();
  sample.ns_per_cast = ns_per_cast_;
  sample.casts = static_cast<double>(std::max(work.cast_count, work.casts.size()));
  samples.push_back(sample);
}

}  // namespace hitgrid::sandbox
