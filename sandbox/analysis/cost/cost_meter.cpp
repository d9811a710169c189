#include "analysis/cost/cost_meter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include "solvers/among_walls.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t readings_of_others = 3;
constexpr std::size_t rounds_between_counts = 4;
constexpr std::size_t kept_counts = 8;
/// A still world gets no more than this for A and B, once there are enough readings for a verdict.
constexpr double settling_ms = 1500;
constexpr double slice_ms = 8;

bool has_casts(const World& world) { return !world.frame().casts.empty() || !world.frame().load.empty(); }

std::string name_of_a(const Scene& scene) { return scene.side_name(&Scene::a); }
/// Empty while B is off.
std::string name_of_b(const Scene& scene) { return scene.b_off ? "" : scene.side_name(&Scene::b); }

bool is_side(const std::string& name, const Scene& scene) {
  return name == name_of_a(scene) || name == name_of_b(scene);
}

/// Whether readings of one scene still serve for the other until new ones have replaced them.
bool comparable(const Scene& one, const Scene& other) {
  return one.name == other.name && one.grid == other.grid && one.load == other.load &&
         one.b_off == other.b_off && one.base_count() == other.base_count() &&
         one.casts.size() == other.casts.size() &&
         std::minmax({name_of_a(one), name_of_b(one)}) == std::minmax({name_of_a(other), name_of_b(other)});
}

/// The frame's options, sorted, for the even sample of its casts that a timer takes.
QueryOptions options_for_sample(const Frame& frame, std::size_t casts, std::size_t sampled) {
  QueryOptions options = frame.query_options();
  options.sorted = true;
  if (!options.accept) return options;
  std::vector<std::size_t> all(casts);
  std::iota(all.begin(), all.end(), std::size_t{0});
  options.accept = [accept = options.accept, numbers = even_sample<std::size_t>(all, sampled)](
                       std::size_t cast, Slot slot) { return accept(numbers[cast], slot); };
  return options;
}

void keep_last(std::vector<TickSample>& samples, std::size_t count) {
  samples.erase(samples.begin(),
                samples.end() - static_cast<std::ptrdiff_t>(std::min(count, samples.size())));
}

}  // namespace

HitCounts RoutineCost::counts() const {
  HitCounts sum;
  for (const HitCounts& part : recent_counts) sum += part;
  return sum;
}

void CostMeter::list_routines(const World& world) {
  const Scene& scene = world.scene();
  std::vector<Routine> sides;
  for (const Routine& routine : world.routines().all()) {
    if (routine.name == scene.a || routine.name == scene.running_b()) sides.push_back(routine);
  }
  costs_.clear();
  for (const Routine& routine : world.routines().all()) {
    for (std::size_t rule = 0; rule < tile_line_names().size(); ++rule) {
      const Routine timed = with_line(routine, static_cast<TileLine>(rule));
      const bool side = is_side(timed.name, scene);
      if (!side && (rule > 0 || routine.kind == RoutineKind::known_wrong)) continue;
      costs_.push_back(
          {.timer = TickTimer(timed, {scene.grid, side ? clock_for(sides) : clock_for({&routine, 1})}),
           .algorithm = routine.name});
    }
  }
  truth_ = AgentIndex({.grid = scene.grid});
}

void CostMeter::follow(const World& world) {
  if (revision_ == world.revision()) return;
  revision_ = world.revision();
  const Scene& scene = world.scene();
  const bool reloaded = plugin_loads_ != world.routines().plugin_loads();
  plugin_loads_ = world.routines().plugin_loads();
  const std::shared_ptr<const Scene> before = std::exchange(scene_, world.shared_scene());
  const bool kept = before && !reloaded && comparable(*before, scene);
  if (kept && name_of_a(*before) != name_of_a(scene)) return;  // Only a swap.
  fresh_rounds_ = fresh_others_ = 0;
  fresh_ms_ = 0;
  if (!kept) list_routines(world);
  if (before == scene_) return;
  for (RoutineCost& cost : costs_) cost.recent_counts.clear();
}

void CostMeter::read(RoutineCost& cost, const World& world, const TickWork& work, bool count) {
  try {
    cost.timer.time_tick(work);
    cost.problem.clear();
    const std::span<const Cast> casts = cost.timer.timed_casts();
    cost.sampled = casts.size() < work.cast_count;
    if (!count && !cost.recent_counts.empty()) return;

    Work done;
    QueryOptions options = options_for_sample(world.frame(), work.casts.size(), casts.size());
    options.work = &done;
    options.walls = work.walls;
    cost.timer.solver().query(casts, options, nullptr);
    cost.tested_per_cast = static_cast<double>(done.agents_tested) / static_cast<double>(casts.size());
    const AgentIndex* truth = world.exact_index();
    if (truth == nullptr) {
      truth_.assign(work.agents);
      truth = &truth_;
    }
    options.work = nullptr;
    truth->query(casts, true_hits_, options);
    HitCounts& counts = cost.recent_counts.emplace_back();
    for (std::size_t cast = 0; cast < casts.size(); ++cast) {
      counts += count_hits(true_hits_[cast], cost.timer.solver().hits(cast));
    }
    if (cost.recent_counts.size() > kept_counts) cost.recent_counts.pop_front();
  } catch (const InputError& error) {
    cost.timer.forget();
    cost.problem = error.what();
  }
}

void CostMeter::measure_round(const World& world) {
  follow(world);
  if (!has_casts(world)) return;
  const Frame& frame = world.frame();
  const std::vector<Cast> casts = frame.all_casts();
  // The frame runs fewer of the crowd's casts than it should when all would stall the window. A tick has one
  // set of walls, so it takes those of the first cast.
  const TickWork work{frame.arrays(frame.agents), casts, frame.casts.size() + frame.load_wanted,
                      world.scene().walls_on(frame.casts.empty() ? io::MapName() : frame.casts.front().map)};

  if (!pair_is_settled(world.scene())) {
    const Stopwatch watch;
    for (std::size_t turn = 0; turn < costs_.size(); ++turn) {
      RoutineCost& cost = costs_[timer_at(turn, costs_.size(), round_)];
      if (is_side(cost.name(), world.scene())) read(cost, world, work, round_ % rounds_between_counts == 0);
    }
    ++round_;
    ++fresh_rounds_;
    fresh_ms_ += watch.ms();
    const bool settled = pair_is_settled(world.scene());
    for (RoutineCost& cost : costs_) {
      if (!is_side(cost.name(), world.scene())) continue;
      keep_last(cost.timer.samples, settled ? fresh_rounds_ : enough_pairs);
      if (settled && cost.recent_counts.size() > 1) cost.recent_counts = {cost.recent_counts.back()};
    }
  }
  if (!all_wanted_) return;
  ++fresh_others_;
  RoutineCost& other = costs_[next_other_++ % costs_.size()];
  if (is_side(other.name(), world.scene())) return;
  read(other, world, work, true);
  keep_last(other.timer.samples, readings_of_others);
  if (other.recent_counts.size() > readings_of_others) other.recent_counts.pop_front();
  // An index for each routine would cost a large crowd more memory than it saves time.
  if (work.agents.count > 200'000) other.timer.drop_solver();
}

bool CostMeter::pair_is_settled(const Scene& scene) const {
  if (fresh_rounds_ < rounds_between_counts) return false;
  if (verdict(scene).rank == CostRank::too_little) return true;
  return fresh_rounds_ >= enough_pairs || (fresh_rounds_ >= least_pairs && fresh_ms_ >= settling_ms);
}

bool CostMeter::up_to_date(const World& world) const {
  if (revision_ != world.revision() || (sweep && !sweep->done())) return false;
  if (!has_casts(world)) return true;
  return pair_is_settled(world.scene()) &&
         (!all_wanted_ || fresh_others_ >= readings_of_others * costs_.size());
}

void CostMeter::update(const World& world) {
  const bool changing = revision_ != world.revision();
  follow(world);
  if (sweep && !sweep->is_of(world.scene())) sweep.reset();
  if (!up_to_date(world) && rested_.ms() >= (changing ? 9 : 0) * last_ms_) {
    const Stopwatch watch;
    do {
      sweep && !sweep->done() ? sweep->step() : measure_round(world);
    } while (!changing && !up_to_date(world) && watch.ms() < slice_ms);
    last_ms_ = watch.ms();
    rested_ = {};
  }
  all_wanted_ = false;
}

const RoutineCost* CostMeter::find(std::string_view name) const {
  const auto found = std::ranges::find(costs_, name, &RoutineCost::name);
  return found != costs_.end() && found->measured() ? &*found : nullptr;
}

const RoutineCost* CostMeter::timed(const Scene& scene, std::string Scene::* side) const {
  const bool off = side == &Scene::b && scene.b_off;
  return off || verdict(scene).rank == CostRank::too_little ? nullptr : find(scene.side_name(side));
}

CostVerdict CostMeter::verdict(const Scene& scene) const {
  const RoutineCost* a = find(name_of_a(scene));
  const RoutineCost* b = find(name_of_b(scene));
  // A side alone is held against itself, which still tells whether there is enough to time.
  if (a == nullptr) a = b;
  if (b == nullptr) b = a;
  return a != nullptr ? judge_cost(a->timer.samples, b->timer.samples) : CostVerdict{};
}

std::string CostMeter::sentence(const World& world) const {
  const Scene& scene = world.scene();
  for (const RoutineCost& cost : costs_) {
    if (is_side(cost.name(), scene) && !cost.problem.empty())
      return cost.name() + " gives no answer: " + cost.problem;
  }
  const RoutineCost* a = find(name_of_a(scene));
  const RoutineCost* b = find(name_of_b(scene));
  if (a == nullptr && b == nullptr && !has_casts(world)) return "There is no cast to time in this step.";
  if (scene.b_off) return "B is switched off, so there is nothing to compare with.";
  if (world.routines().find(scene.a) == nullptr || world.routines().find(scene.b) == nullptr) {
    return "Choose an algorithm for both A and B to compare their cost.";
  }
  const CostVerdict found = verdict(scene);
  if (a == nullptr || b == nullptr || b->recent_counts.empty() ||
      (found.rank == CostRank::unsure && b->timer.samples.size() < enough_pairs && !pair_is_settled(scene))) {
    return "Measuring…";
  }
  return verdict_sentence({a->name(), a->counts()}, {b->name(), b->counts()}, found);
}

}  // namespace hitgrid::sandbox
