#include "solvers/wrong_shots.hpp"

#include <algorithm>
#include <hitgrid/hits/shot.hpp>

namespace hitgrid::sandbox {
namespace {

constexpr double wrong_shot_ticks_per_second = 20;

/// For an agent that the shot truly touches: its place in the wrong order, or nothing if it is missed.
using ShotBug = std::optional<double> (*)(const Flight& flight, const Agent& agent);

// `position += velocity * dt; if (overlaps(position, agent))`
std::optional<double> first_overlapping_tick(const Flight& flight, const Agent& agent) {
  const Cast& cast = flight.cast();
  const double touch = flight.touch(0, agent).value_or(Touch{}).distance;
  if (cast.speed == 0) return touch;
  const double stride = cast.speed / wrong_shot_ticks_per_second;
  const double flown = std::min(std::ceil(touch / stride) * stride, flight.length());
  const double reach = cast.shape.radius + body_in_force(cast, agent.body) + 2 * tolerance;
  return distance(flight.centre_at(flown), agent.position) <= reach ? std::optional(flown) : std::nullopt;
}

// `sort(hits, by distance(caster, agent))`
std::optional<double> distance_to_centre(const Flight& flight, const Agent& agent) {
  return distance(flight.centre_at(0), agent.position);
}

class WrongShotSolver final : public Solver {
 public:
  WrongShotSolver(ShotBug bug, const BakeOptions& grid) : bug_(bug), index_({.grid = grid}) {}

  void assign(const AgentArrays& agents, Executor* executor) override { index_.assign(agents, executor); }

  void query(std::span<const Cast> casts, const QueryOptions& options, Executor* /*executor*/) override {
    hits_.resize(casts.size());
    for (std::size_t number = 0; number < casts.size(); ++number) {
      QueryOptions own = options;
      if (options.accept)
        own.accept = [&](std::size_t /*cast*/, Slot slot) { return options.accept(number, slot); };
      Cast cast = casts[number];
      const bool shot = cast.shape.kind == ShapeKind::shot;
      if (shot) cast.limit = 0;
      index_.query(cast, hits_[number], own);
      if (shot) reorder(Flight(casts[number], options.walls), hits_[number]);
    }
  }

  std::span<const Slot> hits(std::size_t cast) const override { return hits_[cast]; }

 private:
  void reorder(const Flight& flight, std::vector<Slot>& slots) const {
    const auto rank = [&](Slot slot) { return bug_(flight, *index_.find(slot)); };
    std::erase_if(slots, [&](Slot slot) { return !rank(slot); });
    std::ranges::sort(slots, {}, [&](Slot slot) { return std::pair(rank(slot), slot); });
    const std::size_t limit = flight.cast().limit;
    if (limit > 0 && slots.size() > limit) slots.resize(limit);
  }

  ShotBug bug_;
  AgentIndex index_;
  std::vector<std::vector<Slot>> hits_;
};

Routine wrong_shot_routine(const char* name, const char* summary, ShotBug bug) {
  return {.name = name,
          .summary = summary,
          .kind = RoutineKind::known_wrong,
          .indexed = true,
          .start = [bug](const BakeOptions& grid) { return std::make_unique<WrongShotSolver>(bug, grid); }};
}

}  // namespace

std::vector<Routine> wrong_shot_routines() {
  return {
      wrong_shot_routine("wrong-shot-tunnels",
                         "A shot is tested only where it is at each of 20 ticks a second, so it skips agents",
                         first_overlapping_tick),
      wrong_shot_routine("wrong-shot-nearest",
                         "A shot keeps the nearest centres in place of the bodies that it touches first",
                         distance_to_centre)};
}

}  // namespace hitgrid::sandbox
