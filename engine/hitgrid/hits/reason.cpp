#include <hitgrid/hits/reason.hpp>
#include <hitgrid/hits/shot.hpp>
#include <hitgrid/stencil/stencil.hpp>

namespace hitgrid {
namespace {

// The filters that do not depend on where the agent stands.
Reason identity_reason(const Cast& cast, Slot slot, const Agent& agent) {
  if (cast.shape.kind == ShapeKind::target && slot != cast.target) return Reason::not_target;
  if (slot == cast.caster) return Reason::caster;
  return mask_reason(cast, agent.layers);
}

bool covers(const Cast& cast, const Pose& pose, const Agent& agent, CellSize cell) {
  if (cast.shape.kind != ShapeKind::stencil) return PlacedCast(cast, pose).hits(agent);
  return cast.stencil->at(pose.facing).contains(cell_of(agent.position, cell) - cell_of(pose.origin, cell));
}

Ruling shot_ruling(const Cast& cast, Slot slot, const Agent& agent, const Walls& walls) {
  const Flight flight(cast, &walls);
  if (const std::optional<Touch> touch = flight.touch(slot, agent)) return flight.ruling(*touch);
  if (!flight.stopped_by()) return {};
  return {Reason::path_blocked, flight.starts() ? flight.centre_at(0) : landing_point(cast),
          *flight.stopped_by()};
}

Ruling sight_ruling(const Cast& cast, Vec2 position, const RuleOptions& options) {
  const LineOptions line{cast.elevation, options.lines};
  if (cast.sight == Sight::path) {
    const std::optional<WallHit> blocker =
        options.walls->first_wall(cast.position, landing_point(cast), line);
    if (blocker) return {Reason::path_blocked, cast.position, *blocker};
  }
  for (const Vec2 eye : Eyes(cast)) {
    if (const auto blocker = options.walls->first_wall(eye, position, line))
      return {Reason::wall, eye, *blocker};
  }
  return {};
}

}  // namespace

Ruling filter_ruling(const Cast& cast, Slot slot, const Agent& agent, const RuleOptions& options) {
  if (const Reason reason = identity_reason(cast, slot, agent); reason != Reason::none) return {reason};
  if (!passes_height(cast, agent.elevation, agent.height)) {
    return {height_gap(cast, agent.elevation, agent.height) > 0 ? Reason::too_high : Reason::too_low};
  }
  if (options.walls == nullptr) return {};
  return cast.shape.kind == ShapeKind::shot ? shot_ruling(cast, slot, agent, *options.walls)
                                            : sight_ruling(cast, agent.position, options);
}

Ruling ruling(const Cast& cast, Slot slot, const Agent& agent, const RuleOptions& options) {
  validate(cast);
  validate(agent);
  validate(options.cell);
  const std::optional<Pose> pose = pose_of(cast);
  if (!pose) return {Reason::out_of_range};
  if (const Reason reason = identity_reason(cast, slot, agent); reason != Reason::none) return {reason};
  if (!covers(cast, *pose, agent, options.cell)) return {Reason::outside};
  return filter_ruling(cast, slot, agent, options);
}

std::optional<double> hit_gap(const Cast& cast, const Agent& agent) {
  const std::optional<Pose> pose = pose_of(cast);
  if (!pose || cast.shape.kind == ShapeKind::stencil) return std::nullopt;
  return PlacedCast(cast, *pose).gap(agent);
}

}  // namespace hitgrid
