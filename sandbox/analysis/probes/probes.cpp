#include "analysis/probes/probes.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/stencil/stencil.hpp>
#include <tuple>

#include "analysis/answers/hit_case.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double least_offset = 1e-5;

/// The points of a border that probes are placed across.
using ProbeSites = std::vector<BorderPoint>;

/// Between the normals before and after a corner. At the end of a spike they are opposite.
Vec2 bisector(Vec2 before, Vec2 after) {
  const double size = length(before + after);
  return size > 1e-9 ? (before + after) * (1 / size) : left_of(before);
}

/// Evenly spread, and on each of the world's axes, where bearings wrap or change sign.
void add_arc_sites(const BorderArc& arc, double facing, ProbeSites& sites) {
  const auto add = [&](double bearing) {
    const Vec2 ray = direction_of(bearing);
    sites.push_back({arc.centre + ray * arc.radius, ray * arc.sense});
  };
  if (arc.sense < 0 && arc.radius == 0) return add(arc.middle);  // An apex.
  const int steps = std::clamp(2 * static_cast<int>(arc.opening / 60), 4, 8);
  for (int step = arc.opening < 360 ? 0 : 1; step <= steps; ++step) {
    add(arc.middle + arc.opening * step / steps - arc.opening / 2);
  }
  for (const double axis : {0, 90, 180, 270}) {
    if (const double bearing = turn_between(facing, axis); arc.spans(bearing)) add(bearing);
  }
}

/// An error in a bearing grows along a radial edge, so that is also probed near its ends.
void add_segment_sites(const BorderPart& part, ProbeSites& sites) {
  for (const double share : {0.0, 0.1, 0.5, 0.9, 1.0}) {
    if (part.name.role != BorderRole::radial && (share == 0.1 || share == 0.9)) continue;
    sites.push_back({part.start.point + (part.end.point - part.start.point) * share, part.start.outwards});
  }
}

/// Seams are probed too, since routines go wrong on them.
ProbeSites sites_of(const PlacedShape& placed) {
  const Border border = border_with_seams(placed.shape());
  ProbeSites sites;
  for (std::size_t index = 0; index < border.size(); ++index) {
    const BorderPart& part = border[index];
    const BorderPart& before = border[(index > 0 ? index : border.size()) - 1];
    part.arc ? add_arc_sites(*part.arc, facing_of(placed.forward()), sites) : add_segment_sites(part, sites);
    if (!part.corner.words.empty()) {
      sites.push_back({part.start.point, bisector(before.end.outwards, part.start.outwards)});
    }
  }
  const double step = extent_of(placed.shape()) / 1000;
  for (BorderPoint& site : sites) {
    site = {placed.to_world(site.point), turned_by(site.outwards, placed.forward())};
    // Past a crossing of a polygon's edges, the outside is on the other hand.
    if (placed.distance(site.point + site.outwards * step) < -step / 2 &&
        placed.distance(site.point - site.outwards * step) > step / 2) {
      site.outwards = site.outwards * -1;
    }
  }
  return sites;
}

/// The middle of every side of a cell that lies on the stencil's outline, and every outer corner.
ProbeSites sites_of(const CellSet& cells, Cell home, CellSize size) {
  ProbeSites sites;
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
        sites.push_back({{towards(dx, box.min.x, box.max.x), towards(dy, box.min.y, box.max.y)},
                         bisector({static_cast<double>(dx), 0}, {0, static_cast<double>(dy)})});
      }
    }
    // Each site gives at least this many agents, so the refusal comes before their memory is taken.
    constexpr std::size_t least_probes = 6;
    check_count("agents", sites.size() * least_probes);
  }
  return sites;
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
double to_nine_decimals(double value) { return std::round(value * 1e9) / 1e9 + 0.0; }

}  // namespace

double extent_of(const Shape& shape) {
  double extent = 0;
  for (const ShapeSize& size : info_of(shape.kind).sizes) {
    if (!size.is_angle()) extent = std::max(extent, shape.*size.value);
  }
  for (const Vec2 point : info_of(shape.kind).has_points ? shape.points : std::span<const Vec2>()) {
    extent = std::max({extent, std::abs(point.x), std::abs(point.y)});
  }
  return extent > 0 ? extent : 1;
}

void add_probes(const Cast& cast, const ProbeOptions& options, std::vector<Agent>& agents) {
  const PlacedShape placed(cast.shape, landing_of(cast));
  const Pose& pose = placed.pose();
  const bool authored = cast.shape.kind == ShapeKind::stencil;
  const double extent = authored ? std::min(options.cell.width, options.cell.height) : extent_of(cast.shape);
  const ProbeSites sites =
      authored ? sites_of(cast.stencil->at(pose.facing), cell_of(pose.origin, options.cell), options.cell)
               : sites_of(placed);

  const std::vector<double> offsets = offsets_for(extent);
  check_count("agents", sites.size() * offsets.size() * 2);
  std::vector<Agent> probes;
  for (const BorderPoint& site : sites) {
    for (const double body : {0.0, std::max(extent / 20, 10 * least_offset)}) {
      for (const double offset : offsets)
        probes.push_back({site.point + site.outwards * (body + offset), body});
    }
  }
  if (options.far) add_far_probes(pose, extent, probes);

  for (Agent& probe : probes)
    probe = {{to_nine_decimals(probe.position.x), to_nine_decimals(probe.position.y)},
             to_nine_decimals(probe.body),
             all_layers};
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
