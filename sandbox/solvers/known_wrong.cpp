#include "solvers/known_wrong.hpp"

#include <algorithm>
#include <array>
#include <hitgrid/geometry/angle.hpp>

#include "solvers/scanning_solver.hpp"

namespace hitgrid::sandbox {
namespace {

/// Farther than any two points within the limits lie apart.
constexpr double endless = 10 * max_coordinate;

Cell truncated_cell_of(Vec2 point, CellSize size) {
  return {static_cast<std::int64_t>(point.x / size.width), static_cast<std::int64_t>(point.y / size.height)};
}

// Bugs that come down to testing another shape. Bodies then meet that shape as they should.

// `facing - half <= bearing && bearing <= facing + half`, with both angles in [0, 360).
void cut_at_zero(Shape& shape, Pose& pose) {
  if (shape.kind != ShapeKind::fan) return;
  const double right = normal_facing(pose.facing) - shape.angle / 2;
  const double left = right + shape.angle;
  if (right >= 0 && left <= 360) return;
  shape.angle = std::min(left, 360.0) - std::max(right, 0.0);
  pose.facing = std::max(right, 0.0) + shape.angle / 2;
}

// `abs(turn) <= angle`
void open_to_both_sides(Shape& shape, Pose& /*pose*/) { shape.angle = std::min(2 * shape.angle, 360.0); }

// `int half = angle / 2`
void round_half_angle_down(Shape& shape, Pose& /*pose*/) { shape.angle = 2 * std::floor(shape.angle / 2); }

// `angle = normalise(angle)`
void wrap_full_turn(Shape& shape, Pose& /*pose*/) {
  if (shape.angle >= 360) shape.angle = 0;
}

void drop_radius(Shape& shape, Pose& /*pose*/) {
  if (shape.kind == ShapeKind::fan) shape = Shape::fan(endless, shape.angle);
}

// `abs(ahead) <= length`
void mirror_behind(Shape& shape, Pose& /*pose*/) { shape.back = std::max(shape.back, shape.length); }

// `abs(aside) <= width`
void widen_rect(Shape& shape, Pose& /*pose*/) {
  if (shape.kind == ShapeKind::rect) shape.width *= 2;
}

// Bugs in the test of one agent.

/// A cast made ready for its agents.
struct Query {
  PlacedShape placed;
  Box bounds;
  CellSize cell;
};

bool hit_rule(const Query& query, const Agent& agent) {
  return query.bounds.grown(agent.body + 2 * tolerance).contains(agent.position) &&
         query.placed.hits(agent.position, agent.body);
}

// `acos(dot / length) <= half`: on the apex that is 0 / 0, and every comparison with NaN is false.
bool with_nan_at_apex(const Query& query, const Agent& agent) {
  const PlacedShape& placed = query.placed;
  return (placed.shape().kind != ShapeKind::fan || agent.position != placed.pose().origin) &&
         hit_rule(query, agent);
}

// Off the axes `(int)cos, (int)sin` is (0, 0), and every dot product with it is 0. To a fan all agents then
// stand at a right angle to the facing, and to other shapes all stand on the caster.
bool with_integer_direction(const Query& query, const Agent& agent) {
  const PlacedShape& placed = query.placed;
  const Vec2 forward = placed.forward();
  if (std::trunc(forward.x) != 0 || std::trunc(forward.y) != 0) return hit_rule(query, agent);
  if (placed.shape().kind != ShapeKind::fan) return placed.hits(placed.pose().origin, agent.body);
  return placed.hits(placed.to_world({0, distance(agent.position, placed.pose().origin)}), agent.body);
}

/// What is left of a square in a signed 32-bit integer.
double wrapped(double square) {
  if (square < 0x1p31) return square;
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(static_cast<std::uint64_t>(square)));
}

// `int d2 = dx * dx + dy * dy; d2 <= r * r`
bool with_overflow(const Query& query, const Agent& agent) {
  const Shape& shape = query.placed.shape();
  const ShapeInfo& info = info_of(shape.kind);
  if (info.find_size(&Shape::radius) == nullptr) return hit_rule(query, agent);
  const Vec2 offset = agent.position - query.placed.pose().origin;
  const double square = dot(offset, offset);
  const double reach = shape.radius + agent.body;
  if (square < 0x1p31 && reach * reach < 0x1p31) return hit_rule(query, agent);
  const double hole = info.find_size(&Shape::inner) != nullptr ? shape.inner - agent.body : 0;
  if (wrapped(square) > wrapped(reach * reach)) return false;
  if (hole > 0 && wrapped(square) < wrapped(hole * hole)) return false;
  return shape.kind != ShapeKind::fan ||
         PlacedShape(Shape::fan(endless, shape.angle), query.placed.pose()).hits(agent.position, agent.body);
}

// Agents are filed under `(int)(x / w)`, which below 0 is one cell too high, where the query may not look.
bool filed_by_truncation(const Query& query, const Agent& agent) {
  if (!hit_rule(query, agent)) return false;
  const Cell filed = truncated_cell_of(agent.position, query.cell);
  const Cell last = cell_of(query.bounds.grown(agent.body + 2 * tolerance).max, query.cell);
  return filed.x <= last.x && filed.y <= last.y;
}

// `int x = leader.x + offset.x`: each member of a squad is sent to a whole point beside its slot.
bool in_integer_slot(const Query& query, const Agent& agent) {
  return hit_rule(query, {in_integers(agent.position), agent.body});
}

// `float x, y`: a float has 24 bits, so from 8,388,608 on it holds only whole numbers.
Vec2 in_floats(Vec2 point) {
  // Without `volatile`, g++ 12 converts the two together and then drops the rounding.
  const volatile auto x = static_cast<float>(point.x);
  const volatile auto y = static_cast<float>(point.y);
  return {x, y};
}

void place_in_floats(Shape& /*shape*/, Pose& pose) { pose.origin = in_floats(pose.origin); }

bool stored_in_floats(const Query& query, const Agent& agent) {
  return hit_rule(query, {in_floats(agent.position), agent.body});
}

struct Bug {
  std::string_view name;
  std::string_view summary;
  void (*distort)(Shape&, Pose&) = nullptr;
  bool (*hits)(const Query&, const Agent&) = hit_rule;
  ScanningSolver::CellFinder find_cell = cell_of;
};

constexpr std::array<Bug, 14> bugs{{
    {"wrong-no-wrap", "Bearings do not wrap at 0 degrees, so a fan loses the part across it", cut_at_zero},
    {"wrong-half-angle", "The half angle and the full one are mixed up, so a fan opens twice as wide",
     open_to_both_sides},
    {"wrong-integer-half-angle", "The half angle is an integer, so a fan of 45 degrees opens 44",
     round_half_angle_down},
    {"wrong-no-radius", "A fan has no radius test, so it hits at any distance", drop_radius},
    {"wrong-integer-direction", "The facing's unit vector is held in integers, so off the axes it is (0, 0)",
     nullptr, with_integer_direction},
    {"wrong-rect-behind", "A rect also hits behind the caster", mirror_behind},
    {"wrong-rect-width", "A rect's width is not halved, so it is twice as wide", widen_rect},
    {no_bodies_routine, "Bodies are ignored, so only an agent's centre can be hit"},
    {"wrong-overflow", "The squared distance overflows 32 bits, so agents beyond 46,340 can seem near",
     nullptr, with_overflow},
    {"wrong-truncation", "Cells are found by truncation in place of floor, so below 0 they are one too high",
     nullptr, filed_by_truncation, truncated_cell_of},
    {integer_slots_routine,
     "Slots and positions are truncated to integers, so each agent stands up to 1 nearer to 0", nullptr,
     in_integer_slot},
    {"wrong-floats",
     "Positions are held in floats, whose steps grow with the distance from 0: to 1 at 9,000,000",
     place_in_floats, stored_in_floats},
    {"wrong-full-turn", "The opening is normalised like a facing, so a fan of 360 degrees opens 0",
     wrap_full_turn},
    {"wrong-apex-nan", "The bearing of an agent on a fan's apex is 0 / 0, so it is missed", nullptr,
     with_nan_at_apex},
}};

class WrongSolver final : public ScanningSolver {
 public:
  WrongSolver(const Bug& bug, CellSize cell) : ScanningSolver(cell, bug.find_cell), bug_(bug) {}

 private:
  void scan(const Cast& cast, const Pose& pose, std::vector<std::uint32_t>& found) override {
    Cast ruled = cast;
    if (bug_.name == no_bodies_routine) ruled.bodies = Bodies::none;
    const auto query_for = [&](double body) {
      Shape shape = shape_in_force(ruled, body);
      Pose seen = pose;
      if (bug_.distort != nullptr) bug_.distort(shape, seen);
      const PlacedShape placed(shape, seen);
      return Query{placed, placed.bounds(), cell()};
    };
    const Query query = query_for(0);
    collect(found, [&](const Agent& agent) {
      const Agent counted{agent.position, body_in_force(ruled, agent.body)};
      const bool grows = ruled.bodies == Bodies::reach && counted.body != agent.body;
      return grows ? bug_.hits(query_for(agent.body), counted) : bug_.hits(query, counted);
    });
  }

  Bug bug_;
};

}  // namespace

std::vector<Routine> known_wrong_routines() {
  std::vector<Routine> routines;
  routines.reserve(bugs.size());
  for (const Bug& bug : bugs) {
    routines.push_back(
        {.name = std::string(bug.name),
         .summary = std::string(bug.summary),
         .kind = RoutineKind::known_wrong,
         .start = [&bug](const BakeOptions& grid) { return std::make_unique<WrongSolver>(bug, grid.cell); }});
  }
  return routines;
}

}  // namespace hitgrid::sandbox
