#include "analysis/cost/agent_sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/random.hpp>

#include "base/words.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t sweep_rounds = 15;
/// Routines other than A and B need no verdict, so they are timed in only one round of so many.
constexpr std::size_t rounds_between_others = 5;
constexpr std::size_t most_model_agents = 1000;

std::string thousands(std::size_t count) {
  return count < 1000 ? std::to_string(count)
                      : fmt::format("{},{:03}", thousands(count / 1000), count % 1000);
}

}  // namespace

AgentSweep::AgentSweep(const World& world, std::vector<std::size_t> sizes, Clock clock)
    : scene_(world.shared_scene()), sizes_(std::move(sizes)), clock_(std::move(clock)) {
  for (const Routine& routine : world.routines().all()) {
    if (routine.kind != RoutineKind::known_wrong || routine.name == scene_->a || routine.name == scene_->b) {
      routines_.push_back(routine);
    }
  }
  if (!clock_) clock_ = clock_for(routines_);
  const Frame& frame = world.frame();
  for (const LiveCast& live : frame.casts) model_casts_.push_back(live.cast);
  if (model_casts_.empty()) model_casts_ = even_sample<Cast>(frame.load, 3);
  if (model_casts_.empty()) throw InputError("there is no cast to time in this step");

  Box ground;
  std::vector<Agent> present;
  for (Slot slot = 0; slot < frame.agents.size(); ++slot) {
    if (!frame.exists(slot)) continue;
    present.push_back(frame.agents[slot]);
    ground.include(present.back().position);
  }
  const double area = present.empty() ? 0 : ground.size().x * ground.size().y;
  if (area > 0) ground_per_agent_ = area / static_cast<double>(present.size());
  model_agents_ = present.empty() ? std::vector<Agent>(1) : even_sample<Agent>(present, most_model_agents);
}

void AgentSweep::make_crowd(std::size_t size) {
  Random random(1);
  const auto count = static_cast<double>(size);
  const Box ground = Box{{}, {}}.grown(std::min(std::sqrt(ground_per_agent_ * count), max_coordinate) / 2);
  agents_.resize(size);
  for (std::size_t slot = 0; slot < size; ++slot) {
    agents_[slot] = model_agents_[slot % model_agents_.size()];
    agents_[slot].position = random.inside(ground);
  }
  casts_.resize(model_casts_.size() + static_cast<std::size_t>(std::round(scene_->load * count)));
  for (std::size_t number = 0; number < casts_.size(); ++number) {
    Cast& cast = casts_[number] = model_casts_[number % model_casts_.size()];
    cast.caster = random.below(size);
    cast.target = cast.target != no_slot ? random.below(size) : no_slot;
    cast.position = agents_[cast.caster].position;
    cast.facing = random.between(0, 360);
    cast.aim.reset();
    cast.range.reset();
  }
  for (const Routine& routine : routines_) timers_.emplace_back(routine, TimerOptions{scene_->grid, clock_});
  failed_.assign(timers_.size(), false);
}

void AgentSweep::step() {
  if (done()) return;
  if (round_ == 0) make_crowd(sizes_[points_.size()]);
  for (std::size_t turn = 0; turn < timers_.size(); ++turn) {
    const std::size_t place = timer_at(turn, timers_.size(), round_);
    const std::string& name = routines_[place].name;
    // The others take turns, so that no one step is long.
    const bool due = name == scene_->a || name == scene_->b || (round_ + place) % rounds_between_others == 0;
    if (!due || failed_[place]) continue;
    try {
      timers_[place].time_tick({arrays_from(agents_), casts_});
    } catch (const InputError&) {
      timers_[place].forget();
      failed_[place] = true;
    }
  }
  if (++round_ < sweep_rounds) return;
  SweepPoint& point = points_.emplace_back(SweepPoint{agents_.size(), casts_.size()});
  for (TickTimer& timer : timers_) point.readings.push_back(std::move(timer.samples));
  timers_.clear();
  round_ = 0;
}

bool AgentSweep::is_of(const Scene& scene) const {
  const auto shape = [](const SceneCast& entry) { return entry.cast.shape; };
  return &scene == scene_.get() ||
         (scene.name == scene_->name && scene.grid == scene_->grid && scene.load == scene_->load &&
          std::ranges::equal(scene.casts, scene_->casts, {}, shape, shape));
}

std::string AgentSweep::sentence(std::string_view a, std::string_view b) const {
  const auto place_of = [&](std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(routines_, name, &Routine::name) - routines_.begin());
  };
  const bool paired = (a == scene_->a && b == scene_->b) || (a == scene_->b && b == scene_->a);
  if (!paired) return "A or B has changed since this sweep.";
  if (std::max(place_of(a), place_of(b)) == routines_.size()) return "The tick of each algorithm.";
  std::vector<std::pair<std::size_t, CostRank>> ranks;
  ranks.reserve(points_.size());
  for (const SweepPoint& point : points_) {
    ranks.emplace_back(point.agents,
                       judge_cost(point.readings[place_of(a)], point.readings[place_of(b)]).rank);
  }
  return break_even_sentence(a, b, ranks);
}

std::string break_even_sentence(std::string_view a, std::string_view b,
                                std::span<const std::pair<std::size_t, CostRank>> ranks) {
  struct Stretch {
    CostRank rank;
    std::size_t first, last;
  };
  std::vector<Stretch> stretches;
  for (const auto& [agents, rank] : ranks) {
    if (rank == CostRank::too_little || rank == CostRank::unsure) continue;
    if (stretches.empty() || stretches.back().rank != rank) stretches.push_back({rank, agents, agents});
    stretches.back().last = agents;
  }
  if (stretches.empty()) return fmt::format("No size gave a verdict on {} against {}.", b, a);
  std::vector<std::string> parts;
  for (const auto& [rank, first, last] : stretches) {
    const std::string sizes = first == last ? "at " + thousands(first)
                                            : fmt::format("from {} to {}", thousands(first), thousands(last));
    parts.push_back(fmt::format("{} {}{}", name_of(rank), sizes, parts.empty() ? " agents" : ""));
  }
  return fmt::format("Against {}, {} is {}.", a, b,
                     listed(std::vector<std::string_view>(parts.begin(), parts.end())));
}

}  // namespace hitgrid::sandbox
