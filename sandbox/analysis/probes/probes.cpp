#include "analysis/probes/probes.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/stencil/stencil.hpp>
#include <tuple>

#include "analysis/answers/trial.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double least_offset = 1e-5;

/// A point of the border, and the unit vector that leads out of the shape there.
struct Anchor {
  Vec2 point;
  Vec2 outwards;
};
using Anchors = std::vector<Anchor>;

Vec2 between(Vec2 a, Vec2 b) { return (a + b) * (1 / length(a + b)); }
Vec2 mirrored(Vec2 local) { return {local.x, -local.y}; }

/// Evenly spread, and on each of the world's axes, where bearings have their seams.
void add_arcs(const Shape& shape, double facing, Anchors& anchors) {
  const double opening = shape.kind == ShapeKind::fan ? shape.angle : 360;
  const double inner = shape.kind == ShapeKind::fan || shape.kind == ShapeKind::ring ? shape.inner : 0;
  const int steps = std::clamp(2 * static_cast<int>(opening / 60), 4, 8);
  std::vector<double> bearings;
  for (int step = opening < 360 ? 0 : 1; step <= steps; ++step) {
    bearings.push_back(opening * step / steps - opening / 2);
  }
  for (const double axis : {0, 90, 180, 270}) {
    const double bearing = turn_between(facing, axis);
    if (std::abs(bearing) <= opening / 2) bearings.push_back(bearing);
  }
  for (const double bearing : bearings) {
    const Vec2 ray = direction_of(bearing);
    anchors.push_back({ray * shape.radius, ray});
    if (inner > 0) anchors.push_back({ray * inner, ray * -1});
  }
}

void add_fan_edges(const Shape& fan, Anchors& anchors) {
  const Vec2 edge = direction_of(fan.angle / 2);
  const Vec2 aside = left_of(edge);
  Anchors left{{edge * fan.radius, between(edge, aside)}, {edge * fan.inner, between(edge * -1, aside)}};
  for (const double share : {0.0, 0.1, 0.5, 0.9, 1.0}) {
    left.push_back({edge * (fan.inner + (fan.radius - fan.inner) * share), aside});
  }
  for (const Anchor& anchor : left) {
    anchors.push_back(anchor);
    anchors.push_back({mirrored(anchor.point), mirrored(anchor.outwards)});
  }
  if (fan.inner == 0) anchors.push_back({{}, {-1, 0}});
}

/// A corner and the side that leaves it, of a polygon of right angles that runs from +x towards +y.
void add_side(Vec2 from, Vec2 to, Vec2 outwards, Vec2 outwards_before, Anchors& anchors) {
  anchors.push_back({from, between(outwards, outwards_before)});
  for (const double share : {0.0, 0.5, 1.0}) anchors.push_back({from + (to - from) * share, outwards});
}

void add_rect(const Shape& rect, Anchors& anchors) {
  const double side = rect.width / 2;
  add_side({rect.length, -side}, {rect.length, side}, {1, 0}, {0, -1}, anchors);
  add_side({rect.length, side}, {-rect.back, side}, {0, 1}, {1, 0}, anchors);
  add_side({-rect.back, side}, {-rect.back, -side}, {-1, 0}, {0, 1}, anchors);
  add_side({-rect.back, -side}, {rect.length, -side}, {0, -1}, {-1, 0}, anchors);
}

void add_cross(const Shape& shape, Anchors& anchors) {
  const double tip = std::max(shape.length, shape.width / 2);
  const double side = std::min(shape.length, shape.width / 2);
  Anchors arm;
  add_side({side, -side}, {tip, -side}, {0, -1}, {1, 0}, arm);
  add_side({tip, -side}, {tip, side}, {1, 0}, {0, -1}, arm);
  add_side({tip, side}, {side, side}, {0, 1}, {1, 0}, arm);
  for (int quarter = 0; quarter < 4; ++quarter) {
    for (Anchor& anchor : arm) {
      anchors.push_back(anchor);
      anchor = {left_of(anchor.point), left_of(anchor.outwards)};
    }
  }
}

Anchors anchors_of(const PlacedShape& placed) {
  const Shape& shape = placed.shape();
  Anchors anchors;
  if (shape.kind == ShapeKind::rect) {
    add_rect(shape, anchors);
  } else if (shape.kind == ShapeKind::cross) {
    add_cross(shape, anchors);
  } else {
    add_arcs(shape, facing_of(placed.forward()), anchors);
    if (shape.kind == ShapeKind::fan) add_fan_edges(shape, anchors);
  }
  const Vec2 forward = placed.forward();
  for (Anchor& anchor : anchors) {
    anchor = {placed.to_world(anchor.point),
              forward * anchor.outwards.x + left_of(forward) * anchor.outwards.y};
  }
  return anchors;
}

/// The middle of every side of a cell that lies on the stencil's outline, and every outer corner.
Anchors anchors_of(const CellSet& cells, Cell home, CellSize size) {
  Anchors anchors;
  for (const Cell offset : cells.cells()) {
    const Box box = box_of(home + offset, size);
    const auto towards = [&](std::int64_t step, double low, double high) {
      return step == 0 ? (low + high) / 2 : (step < 0 ? low : high);
    };
    for (const std::int64_t dy : {-1, 0, 1}) {
      for (const std::int64_t dx : {-1, 0, 1}) {
        const bool open = (dx == 0 || !cells.contains(offset + Cell{dx, 0})) &&
                          (dy == 0 || !cells.contains(offset + Cell{0, dy}));
        if (!open || (dx == 0 && dy == 0)) continue;
        anchors.push_back({{towards(dx, box.min.x, box.max.x), towards(dy, box.min.y, box.max.y)},
                           between({static_cast<double>(dx), 0}, {0, static_cast<double>(dy)})});
      }
    }
    // Each anchor gives at least this many agents, so the refusal comes before their memory is taken.
    constexpr std::size_t least_probes = 6;
    check_count("agents", anchors.size() * least_probes);
  }
  return anchors;
}

std::vector<double> offsets_for(double extent) {
  std::vector<double> offsets{0};
  for (const double offset : {least_offset, 1e-3, extent / 1000, extent / 100, extent / 10}) {
    const bool fits = offset == least_offset || (offset > 2 * offsets.back() && offset <= extent / 10);
    if (fits) offsets.insert(offsets.end(), {-offset, offset});
  }
  return offsets;
}

void add_far_probes(const Pose& pose, double extent, std::vector<Agent>& agents) {
  for (int eighth = 0; eighth < 8; ++eighth) {
    const Vec2 ray = direction_of(normal_facing(pose.facing) + 45 * eighth);
    for (const double reach : {extent / 2, 2 * extent, 10 * extent, 50'000.0, 65'536.0}) {
      agents.push_back({pose.origin + ray * reach});
    }
  }
}

/// Nine decimals are far finer than the tolerance, and keep files readable.
double tidy(double value) { return std::round(value * 1e9) / 1e9 + 0.0; }

}  // namespace

double extent_of(const Shape& shape) {
  double extent = 0;
  for (const ShapeSize& size : info_of(shape.kind).sizes) {
    if (size.value != &Shape::angle) extent = std::max(extent, shape.*size.value);
  }
  return extent > 0 ? extent : 1;
}

void add_probes(const Cast& cast, const ProbeOptions& options, std::vector<Agent>& agents) {
  const PlacedShape placed(cast.shape, landing_of(cast));
  const Pose& pose = placed.pose();
  const bool authored = cast.shape.kind == ShapeKind::stencil;
  const double extent = authored ? std::min(options.cell.width, options.cell.height) : extent_of(cast.shape);
  const Anchors anchors =
      authored ? anchors_of(cast.stencil->at(pose.facing), cell_of(pose.origin, options.cell), options.cell)
               : anchors_of(placed);

  const std::vector<double> offsets = offsets_for(extent);
  check_count("agents", anchors.size() * offsets.size() * 2);
  std::vector<Agent> probes;
  for (const Anchor& anchor : anchors) {
    for (const double body : {0.0, std::max(extent / 20, 10 * least_offset)}) {
      for (const double offset : offsets)
        probes.push_back({anchor.point + anchor.outwards * (body + offset), body});
    }
  }
  if (options.far) add_far_probes(pose, extent, probes);

  for (Agent& probe : probes)
    probe = {{tidy(probe.position.x), tidy(probe.position.y)}, tidy(probe.body), all_layers};
  std::erase_if(probes, [&](const Agent& probe) {
    if (std::max(std::abs(probe.position.x), std::abs(probe.position.y)) > max_coordinate) return true;
    // At the threshold itself, two right implementations may round apart.
    return !authored && std::abs(placed.gap(probe.position, probe.body) - tolerance) < tolerance / 10;
  });
  std::ranges::sort(probes, {},
                    [](const Agent& a) { return std::tuple(a.body, a.position.x, a.position.y); });
  agents.insert(agents.end(), probes.begin(), std::unique(probes.begin(), probes.end()));
}

}  // namespace hitgrid::sandbox
