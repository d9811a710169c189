#include "analysis/cost/cost_meter.hpp"

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t smoothed_readings = 9;
constexpr double budget_ns = 1.5e6;
constexpr std::size_t least_sample = 3;
constexpr std::size_t few_casts = 30;
// Above this many agents, keeping an index for each routine would cost more memory than it saves time.
constexpr std::size_t most_agents_kept_warm = 200'000;

void count_errors(std::span<const Slot> sorted_truth, std::span<const Slot> found, CostReading& reading) {
  const auto right = static_cast<std::size_t>(std::count_if(found.begin(), found.end(), [&](Slot slot) {
    return std::binary_search(sorted_truth.begin(), sorted_truth.end(), slot);
  }));
  reading.true_hits += sorted_truth.size();
  reading.missed += sorted_truth.size() - right;
  reading.extra += found.size() - right;
}

}  // namespace

CostReading RoutineCost::recent() const {
  if (history.empty()) return {};
  const std::size_t count =
      std::clamp<std::size_t>(since_edit, 1, std::min(smoothed_readings, history.size()));
  CostReading sum{.tested_per_cast = history.back().tested_per_cast, .sampled = history.back().sampled};
  std::vector<double> cast_times;
  std::vector<double> index_times;
  for (std::size_t place = history.size() - count; place < history.size(); ++place) {
    const CostReading& reading = history[place];
    cast_times.push_back(reading.ns_per_cast);
    index_times.push_back(reading.index_ms);
    sum.true_hits += reading.true_hits;
    sum.missed += reading.missed;
    sum.extra += reading.extra;
    sum.casts += reading.casts;
  }
  sum.ns_per_cast = percentile(cast_times, 0.5);
  sum.index_ms = percentile(index_times, 0.5);
  return sum;
}

void CostMeter::list_routines(const World& world) {
  const Scene& scene = world.scene();
  std::vector<RoutineCost> listed;
  for (const Routine& routine : world.routines().all()) {
    if (routine.kind == RoutineKind::known_wrong && routine.name != scene.a && routine.name != scene.b)
      continue;
    const auto old = std::find_if(costs_.begin(), costs_.end(),
                                  [&](const RoutineCost& cost) { return cost.name == routine.name; });
    listed.push_back({.name = routine.name});
    if (old != costs_.end() && scene_->name == scene.name) listed.back().history = std::move(old->history);
  }
  costs_ = std::move(listed);
  solvers_.clear();
  solvers_.resize(costs_.size());
  scene_ = world.shared_scene();
}

CostReading CostMeter::read(const World& world, std::size_t place) {
  const Frame& frame = world.frame();
  const RoutineCost& cost = costs_[place];
  const Routine& routine = world.routines().named(cost.name);
  std::vector<Cast> casts = frame.all_casts();
  CostReading reading{.casts = casts.size()};
  if (!routine.indexed) {
    const double affordable =
        cost.history.empty() ? 0 : budget_ns / std::max(1.0, cost.history.back().ns_per_cast);
    reading.casts = std::min(casts.size(), std::max(least_sample, static_cast<std::size_t>(affordable)));
    reading.sampled = reading.casts < casts.size();
    casts.resize(reading.casts);
  }

  const AgentArrays agents = frame.arrays(frame.agents);
  std::unique_ptr<Solver>& solver = solvers_[place];
  if (!solver || routine.kind == RoutineKind::plugin) {
    // A server's index is warm: its buffers exist and its stencils are baked.
    solver = routine.start(world.scene().grid);
    solver->assign(agents, nullptr);
    solver->query(std::span(casts).first(routine.indexed ? casts.size() : 0), {}, nullptr);
  }
  const Stopwatch indexing;
  solver->assign(agents, nullptr);
  reading.index_ms = indexing.ms();
  Work work;
  const auto time_casts = [&] {
    work = {};
    const Stopwatch casting;
    solver->query(casts, {.work = &work}, nullptr);
    return casting.ms();
  };
  double casts_ms = time_casts();
  // A handful of casts would measure only the caches that drawing has emptied.
  if (casts.size() < few_casts && casts_ms < 0.2) casts_ms = time_casts();
  reading.ns_per_cast = casts_ms * 1e6 / static_cast<double>(casts.size());
  reading.tested_per_cast = static_cast<double>(work.agents_tested) / static_cast<double>(casts.size());

  const AgentIndex* truth = world.exact_index();
  if (truth == nullptr || truth->method().grid.cell != world.scene().grid.cell) {
    if (truth_.method().grid != world.scene().grid) truth_ = AgentIndex({.grid = world.scene().grid});
    truth_.assign(agents);
    truth = &truth_;
  }
  truth->query(casts, true_hits_, {.sorted = true});
  for (std::size_t cast = 0; cast < casts.size(); ++cast)
    count_errors(true_hits_[cast], solver->hits(cast), reading);
  if (frame.agents.size() > most_agents_kept_warm) solver = nullptr;
  return reading;
}

void CostMeter::measure_next(const World& world) {
  if (scene_ != world.shared_scene()) list_routines(world);
  readings_of_revision_ = revision_ == world.revision() ? readings_of_revision_ + 1 : 1;
  revision_ = world.revision();
  if (world.frame().casts.empty() && world.frame().load.empty()) return;

  const std::size_t place = next_++ % costs_.size();
  RoutineCost& cost = costs_[place];
  try {
    cost.history.push_back(read(world, place));
    cost.problem.clear();
    ++cost.since_edit;
    if (cost.history.size() > kept_readings) cost.history.pop_front();
  } catch (const InputError& error) {
    cost = {.name = cost.name, .problem = error.what()};
    solvers_[place] = nullptr;
  }
}

bool CostMeter::up_to_date(const World& world) const {
  return revision_ == world.revision() && readings_of_revision_ >= 3 * costs_.size();
}

void CostMeter::update(const World& world) {
  if (up_to_date(world) || rested_.ms() < rest_ms_) return;
  const Stopwatch watch;
  measure_next(world);
  rest_ms_ = 9 * watch.ms();
  rested_ = {};
}

}  // namespace hitgrid::sandbox
