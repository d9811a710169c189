#include "analysis/explain/ground_difference.hpp"

#include <algorithm>
#include <hitgrid/hits/placed_cast.hpp>

namespace hitgrid::sandbox {
namespace {

/// A coarse square holds so many fine ones each way.
constexpr int fine_squares = 4;
constexpr double most_coarse_squares = 40'000;

bool stays_near(const Routine& routine) {
  return routine.kind == RoutineKind::exact || routine.kind == RoutineKind::approximate;
}

Cast shape_alone(Cast cast) {
  if (cast.shape.kind == ShapeKind::target) cast.shape.kind = ShapeKind::circle;
  cast.caster = cast.target = no_slot;
  cast.mask = all_layers;
  cast.require_mask = cast.exclude_mask = 0;
  cast.above = cast.below = unbounded;
  cast.limit = 0;
  return cast;
}

Box shared_part(const Box& a, const Box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

/// Squares whose side is a power of two, so that they stay in place while the view pans.
struct SquareGrid {
  Vec2 corner;
  double side;
  int columns, rows;

  SquareGrid(const Box& box, double least_side)
      : side(std::exp2(std::round(
            std::log2(std::max({least_side, std::sqrt(box.size().x * box.size().y / most_coarse_squares),
                                std::max(box.size().x, box.size().y) / 1000}))))) {
    corner = Vec2{std::floor(box.min.x / side), std::floor(box.min.y / side)} * side;
    columns = static_cast<int>((box.max.x - corner.x) / side) + 1;
    rows = static_cast<int>((box.max.y - corner.y) / side) + 1;
  }

  Vec2 at(double column, double row) const { return corner + Vec2{column, row} * side; }
};

void add_square(GroundDifference& ground, std::uint8_t hit_by, Vec2 corner, double side) {
  if (hit_by != 1 && hit_by != 2) return;
  std::vector<Box>& boxes = hit_by == 1 ? ground.only_a : ground.only_b;
  const Vec2 far = corner + Vec2{side, side};
  if (!boxes.empty() && boxes.back().min.y == corner.y && boxes.back().max == Vec2{corner.x, far.y}) {
    boxes.back().max = far;
  } else {
    boxes.push_back({corner, far});
  }
}

}  // namespace

GroundComparer::GroundComparer(const Routine& a, const Routine& b, const BakeOptions& grid)
    : a_(a.start(grid)), b_(b.start(grid)), cell_(grid.cell), stay_near_(stays_near(a) && stays_near(b)) {}

std::vector<std::uint8_t> GroundComparer::hits(const HitCase& hit_case) {
  std::vector<std::uint8_t> hit_by(hit_case.agents.size());
  for (const Slot slot : answer(*a_, hit_case)) hit_by[slot] |= 1U;
  for (const Slot slot : answer(*b_, hit_case)) hit_by[slot] |= 2U;
  return hit_by;
}

GroundDifference GroundComparer::compare(const Question& question) {
  // Whom a chain hits depends on the other agents, so it covers no ground of its own.
  if (question.cast.shape.kind == ShapeKind::chain) return {};
  HitCase probes{shape_alone(question.cast)};
  const std::optional<Pose> pose = pose_of(probes.cast);
  Box box = shared_part(question.view, Box{{}, {}}.grown(max_coordinate));
  if (pose && stay_near_ && probes.cast.stencil == nullptr) {
    // A stencil may face elsewhere, and snapping moves both the cast and the agent.
    const Box bounds = PlacedShape(shape_in_force(probes.cast, question.body), {}).bounds();
    const double reach =
        length({std::max(-bounds.min.x, bounds.max.x), std::max(-bounds.min.y, bounds.max.y)});
    const double slack = 2 * length({cell_.width, cell_.height}) + question.body;
    box = shared_part(box, Box{pose->origin, pose->origin}.grown(reach + slack));
  }
  if (!pose || box.empty()) return {};
  const SquareGrid grid(box, fine_squares * question.detail);
  const auto add_probe = [&](double column, double row) {
    const Vec2 at = grid.at(column, row);
    Agent& agent = probes.agents.emplace_back();
    agent.position = {std::clamp(at.x, -max_coordinate, max_coordinate),
                      std::clamp(at.y, -max_coordinate, max_coordinate)};
    agent.body = question.body;
  };
  for (int row = 0; row <= grid.rows; ++row) {
    for (int column = 0; column <= grid.columns; ++column) add_probe(column, row);
  }
  const std::vector<std::uint8_t> corners = hits(probes);

  GroundDifference ground;
  std::vector<Vec2> mixed;  // The column and row of each square whose corners disagree.
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const std::uint8_t* low = &corners[row * (grid.columns + 1) + column];
      const std::uint8_t* high = low + grid.columns + 1;
      if (low[0] == low[1] && low[0] == high[0] && low[0] == high[1]) {
        add_square(ground, low[0], grid.at(column, row), grid.side);
      } else {
        mixed.push_back({1.0 * column, 1.0 * row});
      }
    }
  }

  constexpr double part = 1.0 / fine_squares;
  const auto each_fine_square = [&](const auto& visit) {
    for (const Vec2 square : mixed) {
      for (int row = 0; row < fine_squares; ++row) {
        for (int column = 0; column < fine_squares; ++column)
          visit(square.x + column * part, square.y + row * part);
      }
    }
  };
  probes.agents.clear();
  each_fine_square([&](double column, double row) { add_probe(column + part / 2, row + part / 2); });
  const std::vector<std::uint8_t> fine = hits(probes);
  auto next = fine.begin();
  each_fine_square([&](double column, double row) {
    add_square(ground, *next++, grid.at(column, row), grid.side * part);
  });
  return ground;
}

}  // namespace hitgrid::sandbox
