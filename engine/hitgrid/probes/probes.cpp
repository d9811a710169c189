#include <algorithm>
#include <array>
#include <cmath>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/reason.hpp>
#include <hitgrid/probes/detail/wall_probes.hpp>
#include <hitgrid/probes/probes.hpp>
#include <hitgrid/stencil/stencil.hpp>
#include <tuple>

namespace hitgrid {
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

bool is_within_limits(const Agent& agent) {
  return std::max({std::abs(agent.position.x), std::abs(agent.position.y), std::abs(agent.elevation),
                   agent.height}) <= max_coordinate;
}

void add_far_probes(const Pose& pose, double extent, std::vector<Agent>& agents) {
  for (int eighth = 0; eighth < 8; ++eighth) {
    const Vec2 ray = direction_of(normal_facing(pose.facing) + 45 * eighth);
    for (const double reach : {extent / 2, 2 * extent, 10 * extent, 50'000.0, 65'536.0}) {
      agents.push_back({pose.origin + ray * reach});
    }
  }
}

void add_border_probes(const Cast& cast, const Pose& pose, double extent, CellSize cell,
                       std::vector<Agent>& probes) {
  const PlacedCast placed(cast, pose);
  const std::vector<double> offsets = offsets_for(extent);
  const auto add = [&](const ProbeSites& sites, double body, double outwards) {
    check_count("agents", probes.size() + sites.size() * offsets.size());
    for (const BorderPoint& site : sites) {
      for (const double offset : offsets)
        probes.push_back({site.point + site.outwards * (outwards + offset), body});
    }
  };
  const ProbeSites sites = cast.shape.kind == ShapeKind::stencil
                               ? sites_of(cast.stencil->at(pose.facing), cell_of(pose.origin, cell), cell)
                               : sites_of(placed.shape_for(0));
  check_count("agents", sites.size() * offsets.size() * 2);
  const double body = std::max(extent / 20, 10 * least_offset);
  add(sites, 0, 0);
  add(sites, body, body);
  if (cast.shape.kind != ShapeKind::stencil && body_in_force(cast, body) == 0)
    add(sites_of(placed.shape_for(body)), body, 0);
}

/// Feet on the upper half and heads on the lower.
void add_sphere_probes(const Cast& cast, const Pose& pose, std::vector<Agent>& probes) {
  const double radius = shape_in_force(cast).radius;
  for (const double pitch : {-90, -45, 45, 90}) {
    for (const double offset : offsets_for(extent_of(cast.shape))) {
      const Vec2 section = direction_of(pitch) * (radius + offset);
      for (const double height : {0.0, radius / 2}) {
        probes.push_back({.position = pose.origin + direction_of(pose.facing) * section.x,
                          .elevation = cast.elevation + section.y - (pitch < 0 ? height : 0),
                          .height = height});
      }
    }
  }
}

/// Links that are each just within reach of the last, and then one that is not, or that the limit leaves out.
/// One more agent is near the start, but out of reach once the chain has left.
void add_chain_probes(const Cast& cast, const Pose& pose, std::vector<Agent>& probes) {
  const double radius = shape_in_force(cast).radius;
  const Vec2 forward = direction_of(pose.facing);
  probes.push_back({pose.origin - forward * (0.6 * radius)});
  const std::array hops{radius / 2,   radius - least_offset, radius,
                        0.9 * radius, radius - 1e-3,         radius + least_offset};
  double way = 0;
  for (std::size_t link = 0; link < hops.size() && link <= cast.limit; ++link) {
    way += hops[link];
    probes.push_back({pose.origin + forward * way});
  }
}

/// Keeps those that the shape covers, since no other tells anything of sight.
bool add_sight_probes(const Cast& cast, const Pose& pose, const ProbeOptions& options,
                      std::vector<Agent>& probes) {
  Box ground = PlacedShape(shape_in_force(cast), pose).bounds();
  if (cast.shape.kind == ShapeKind::stencil) {
    const CellSet& cells = cast.stencil->at(pose.facing);
    const Cell home = cell_of(pose.origin, options.cell);
    ground.include(box_of(home + cells.min(), options.cell).min);
    ground.include(box_of(home + cells.max(), options.cell).max);
  }
  std::vector<Agent> found;
  const bool all = detail::add_wall_probes(cast, *options.walls, ground,
                                           std::max(ground.size().x, ground.size().y) / 2, found);
  const Cast bare{
      .shape = cast.shape, .position = pose.origin, .facing = pose.facing, .stencil = cast.stencil};
  const PlacedShape placed(shape_in_force(cast), pose);
  for (const Agent& probe : found) {
    const bool covered = cast.shape.kind == ShapeKind::stencil
                             ? is_within_limits(probe) && ruling(bare, 0, probe, {options.cell}).hit()
                             : placed.hits(probe.position);
    if (covered) probes.push_back(probe);
  }
  return all;
}

/// Of the probes that are hit, the farthest inside.
std::optional<Vec2> surest_hit(const Cast& cast, const ProbeOptions& options, std::span<const Agent> probes) {
  std::optional<Vec2> place;
  double least = unbounded;
  for (Agent probe : probes) {
    probe.layers = all_layers;
    const double gap = hit_gap(cast, probe).value_or(0);
    if (gap >= least || probe.body > 0 || !is_within_limits(probe)) continue;
    if (!ruling(cast, cast.caster == 0 ? 1 : 0, probe, {options.cell, options.walls}).hit()) continue;
    least = gap;
    place = probe.position;
  }
  return place;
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

Pose landing_pose(const Cast& cast) {
  Cast in_range = cast;
  if (cast.range) in_range.range = unbounded;
  return *pose_of(in_range);
}

bool add_probes(const Cast& cast, const ProbeOptions& options, std::vector<Agent>& agents) {
  const Pose pose = landing_pose(cast);
  const bool authored = cast.shape.kind == ShapeKind::stencil;
  const bool chain = cast.shape.kind == ShapeKind::chain;
  const double extent = authored ? std::min(options.cell.width, options.cell.height) : extent_of(cast.shape);

  std::vector<Agent> probes;
  chain ? add_chain_probes(cast, pose, probes) : add_border_probes(cast, pose, extent, options.cell, probes);
  if (options.far_too && !chain) add_far_probes(pose, extent, probes);
  const bool all = chain || options.walls == nullptr || add_sight_probes(cast, pose, options, probes);
  for (Agent& probe : probes) probe.elevation = cast.elevation;
  if (!chain && std::min(cast.above, cast.below) != unbounded) {
    if (const std::optional<Vec2> place = surest_hit(cast, options, probes))
      detail::add_height_probes(cast, *place, probes);
  }
  if (cast.shape.kind == ShapeKind::sphere) add_sphere_probes(cast, pose, probes);

  for (Agent& probe : probes) {
    for (double* number :
         {&probe.position.x, &probe.position.y, &probe.body, &probe.elevation, &probe.height})
      *number = to_nine_decimals(*number);
    probe.layers = all_layers;
  }
  const PlacedCast placed(cast, pose);
  std::erase_if(probes, [&](const Agent& probe) {
    // At the threshold itself, two right implementations may round apart.
    return !is_within_limits(probe) ||
           (!authored && std::abs(placed.gap(probe) - tolerance) < tolerance / 10);
  });
  std::ranges::sort(probes, {}, [](const Agent& a) {
    return std::tuple(a.body, a.position.x, a.position.y, a.elevation, a.height);
  });
  agents.insert(agents.end(), probes.begin(), std::unique(probes.begin(), probes.end()));
  return all;
}

}  // namespace hitgrid
