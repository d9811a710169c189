#include "analysis/hunt/random_cases.hpp"

#include <algorithm>

#include "analysis/probes/probes.hpp"
#include "solvers/plugin_routine.hpp"

namespace hitgrid::sandbox {
namespace {

double any_magnitude(Random& random, double low, double high) {
  return low * std::pow(high / low, random.unit());
}

/// Whole numbers meet borders and seams exactly; the others find what whole numbers hide.
double often_whole(Random& random, double value) { return random.chance(0.5) ? std::trunc(value) : value; }

double any_angle(Random& random, int low, int high) {
  return random.chance(0.4) ? 45.0 * random.whole(low / 45, high / 45)
                            : often_whole(random, random.between(low, high));
}

}  // namespace

RandomCases::RandomCases(HuntScope scope, const SolverPair& pair)
    : scope_(std::move(scope)), cell_(pair.grid().cell), approximate_(pair.approximate()) {
  if (!(scope_.world >= 1 && scope_.world <= max_coordinate))
    throw InputError("the size of the world must be from 1 to 10,000,000");
  const auto wanted = [&](ShapeKind kind) {
    return (scope_.shapes.empty() || std::ranges::count(scope_.shapes, kind) > 0) &&
           (!pair.has_plugin() || plugins_know(kind));
  };
  for (const ShapeInfo& info : shapes()) {
    // A kind with more sizes has more ways to go wrong, and is tried more often.
    if (wanted(info.kind))
      kinds_.insert(kinds_.end(), info.sizes.size() + (info.has_points ? 2 : 0), info.kind);
  }
  const bool had_casts = !scope_.casts.empty();
  std::erase_if(scope_.casts, [&](const Cast& cast) { return !wanted(cast.shape.kind); });
  if (had_casts ? scope_.casts.empty() : kinds_.empty()) {
    throw InputError(
        pair.has_plugin()
            ? "there is nothing to try: a plugin is given only circle, ring, fan, rect, cross and target"
        : had_casts ? "there is nothing to try: no cast has one of those shapes"
                    : "there is nothing to try: a stencil must come from your own casts");
  }
}

Vec2 RandomCases::any_point(Random& random, Vec2 around, double reach) const {
  Vec2 point = random.inside(Box{around, around}.grown(reach));
  if (random.chance(0.5)) point = {std::trunc(point.x), std::trunc(point.y)};
  return {std::clamp(point.x, -scope_.world, scope_.world), std::clamp(point.y, -scope_.world, scope_.world)};
}

void RandomCases::place(Random& random, Cast& cast, double scale) const {
  const double reach =
      random.chance(0.7) ? std::min(1000.0, scope_.world) : any_magnitude(random, 1, scope_.world);
  cast.position = any_point(random, {}, reach);
  if (!cast.aim) cast.facing = any_angle(random, -360, 720);
  if (cast.aim) cast.aim = random.chance(0.1) ? cast.position : any_point(random, cast.position, 2 * scale);
}

HitCase RandomCases::among_agents(Random& random, const Cast& cast, double scale) const {
  HitCase hit_case{cast};
  add_probes(cast, {.cell = cell_, .far_too = true}, hit_case.agents);
  std::erase_if(hit_case.agents, [&](const Agent& agent) { return !allows(agent); });
  const Vec2 origin = landing_of(cast).origin;
  for (int scattered = 0; scattered < 96; ++scattered) {
    const double reach = random.chance(0.8) ? 1.5 * scale : any_magnitude(random, scale, scope_.world);
    const double body = random.chance(0.5) ? 0 : often_whole(random, scale * any_magnitude(random, 0.01, 3));
    hit_case.agents.push_back(
        {any_point(random, origin, reach), std::min(body, scope_.world), random.below(4)});
  }
  if (cast.shape.kind == ShapeKind::target) hit_case.cast.target = random.below(hit_case.agents.size());
  return hit_case;
}

HitCase RandomCases::from_own(Random& random, Cast cast, bool moved) const {
  const double scale = extent_of(cast.shape);
  // The offsets and the filters are applied by the same code for both routines, so they cannot differ.
  if (cast.facing_offset != 0 || cast.forward_offset != 0) cast = settled(cast);
  cast.caster = cast.target = no_slot;
  cast.elevation = 0;
  cast.above = cast.below = unbounded;
  if (moved) place(random, cast, cast.range.value_or(scale) / 2);
  return among_agents(random, cast, scale);
}

HitCase RandomCases::next(Random& random, std::uint64_t number) {
  const std::vector<Cast>& own = scope_.casts;
  if (!own.empty()) return from_own(random, own[number % own.size()], number >= own.size());
  return of_kind(random, kinds_[random.below(kinds_.size())]);
}

HitCase RandomCases::of_kind(Random& random, ShapeKind kind) {
  if (!scope_.casts.empty()) {
    std::vector<const Cast*> alike;
    for (const Cast& cast : scope_.casts) {
      if (cast.shape.kind == kind) alike.push_back(&cast);
    }
    return from_own(random, *alike[random.below(alike.size())], true);
  }
  double scale = random.chance(0.7) ? any_magnitude(random, 10, 500) : any_magnitude(random, 0.01, 1e6);
  if (approximate_) scale = std::min(cell_.width, cell_.height) * any_magnitude(random, 0.5, 40);
  scale = std::min(scale, scope_.world);

  Cast cast{.shape = {.kind = kind}, .bodies = scope_.bodies, .extra_reach = scope_.extra_reach};
  Shape& shape = cast.shape;
  points_.resize(info_of(kind).has_points ? random.whole(3, 8) : 0);
  for (Vec2& point : points_) point = any_point(random, {}, scale);
  shape.points = points_;
  for (const ShapeSize& size : info_of(kind).sizes) {
    if (random.chance(size.required ? 0.04 : 0.6)) continue;
    shape.*size.value =
        size.is_angle() ? any_angle(random, 0, 360) : often_whole(random, scale * random.between(0.1, 1));
  }
  if (shape.inner > shape.radius) std::swap(shape.inner, shape.radius);
  if (random.chance(0.2)) cast.aim.emplace();
  place(random, cast, scale);
  if (cast.aim && random.chance(0.5)) cast.range = std::min(3 * scale * random.unit(), max_coordinate);
  if (random.chance(0.1)) cast.mask = random.below(4);
  if (random.chance(0.1) || kind == ShapeKind::chain) cast.limit = 1 + random.below(50);

  HitCase hit_case = among_agents(random, cast, scale);
  if (random.chance(0.1)) hit_case.cast.caster = random.below(hit_case.agents.size());
  return hit_case;
}

bool RandomCases::allows(const Cast& cast, const Cast& original) const {
  if (cast.position != original.position && !allows(Agent{cast.position})) return false;
  if (!scope_.casts.empty()) return cast.shape == original.shape;
  return std::ranges::count(kinds_, cast.shape.kind) > 0;
}

}  // namespace hitgrid::sandbox
