#include "analysis/hunt/hunter.hpp"

#include <algorithm>

#include "analysis/hunt/shrinker.hpp"
#include "analysis/probes/probes.hpp"
#include "io/encounter/polygon_points.hpp"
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

Vec2 within_limits(Vec2 point) {
  return {std::clamp(point.x, -max_coordinate, max_coordinate),
          std::clamp(point.y, -max_coordinate, max_coordinate)};
}

Vec2 any_point(Random& random, Vec2 around, double reach) {
  const Vec2 point = random.inside(Box{around, around}.grown(reach));
  return within_limits(random.chance(0.5) ? Vec2{std::trunc(point.x), std::trunc(point.y)} : point);
}

/// A kind with more sizes has more ways to go wrong, and is tried more often.
ShapeKind any_kind(Random& random, const SolverPair& pair) {
  std::vector<ShapeKind> kinds;
  for (const ShapeInfo& info : shapes()) {
    if (!info.flat || (pair.has_plugin() && !plugins_know(info.kind))) continue;
    kinds.insert(kinds.end(), info.sizes.size() + (info.has_points ? 2 : 0), info.kind);
  }
  return kinds[random.below(kinds.size())];
}

/// A polygon borrows `points`.
Shape any_shape(Random& random, ShapeKind kind, double scale, std::vector<Vec2>& points) {
  Shape shape{.kind = kind};
  points.resize(info_of(kind).has_points ? random.whole(3, 8) : 0);
  for (Vec2& point : points) point = any_point(random, {}, scale) + Vec2{};  // Never -0.
  shape.points = points;
  for (const ShapeSize& size : info_of(shape.kind).sizes) {
    if (random.chance(size.required ? 0.04 : 0.6)) continue;
    shape.*size.value =
        size.is_angle() ? any_angle(random, 0, 360) : often_whole(random, scale * random.between(0.1, 1));
  }
  if (shape.inner > shape.radius) std::swap(shape.inner, shape.radius);
  return shape;
}

HitCase any_case(Random& random, const SolverPair& pair, std::vector<Vec2>& points) {
  const CellSize cell = pair.grid().cell;
  double scale = random.chance(0.7) ? any_magnitude(random, 10, 500) : any_magnitude(random, 0.01, 1e6);
  if (pair.approximate()) scale = std::min(cell.width, cell.height) * any_magnitude(random, 0.5, 40);
  scale = std::min(scale, max_coordinate);

  HitCase hit_case{{.shape = any_shape(random, any_kind(random, pair), scale, points)}};
  Cast& cast = hit_case.cast;
  cast.position = any_point(random, {}, random.chance(0.7) ? 1000 : any_magnitude(random, 1, max_coordinate));
  if (random.chance(0.8)) {
    cast.facing = any_angle(random, -360, 720);
  } else {
    cast.aim = random.chance(0.1) ? cast.position : any_point(random, cast.position, 2 * scale);
    if (random.chance(0.5)) cast.range = std::min(3 * scale * random.unit(), max_coordinate);
  }

  add_probes(cast, {.far = true}, hit_case.agents);
  const Vec2 origin = landing_of(cast).origin;
  for (int scattered = 0; scattered < 96; ++scattered) {
    const double reach = random.chance(0.8) ? 1.5 * scale : any_magnitude(random, scale, max_coordinate);
    const double body = random.chance(0.5) ? 0 : often_whole(random, scale * any_magnitude(random, 0.01, 3));
    hit_case.agents.push_back(
        {any_point(random, origin, reach), std::min(body, max_coordinate), random.below(4)});
  }

  if (cast.shape.kind == ShapeKind::target) cast.target = random.below(hit_case.agents.size());
  if (random.chance(0.1)) cast.caster = random.below(hit_case.agents.size());
  if (random.chance(0.1)) cast.mask = random.below(4);
  if (random.chance(0.1)) cast.limit = 1 + random.below(50);
  return hit_case;
}

}  // namespace

Hunter::Hunter(const Routine& a, const Routine& b, const HuntOptions& options)
    : pair_(a, b, options.grid, options.tolerance), random_(options.seed) {}

bool Hunter::try_casts(std::uint64_t count) {
  for (; count > 0 && !finding_; --count) {
    std::vector<Vec2> points;
    HitCase hit_case = any_case(random_, pair_, points);
    ++casts_tried_;
    agents_tried_ += hit_case.agents.size();
    const std::vector<Slot> differences = pair_.differences(hit_case);
    if (differences.empty()) continue;
    hit_case.cast.shape.points = io::intern_points(points);
    HitCase shrunk = shrink(pair_, hit_case);
    const std::vector<Slot> left = pair_.differences(shrunk);
    // A plugin with state of its own may not answer the same way twice.
    Finding found =
        left.empty() ? Finding{std::move(hit_case), differences[0]} : Finding{std::move(shrunk), left[0]};
    found.a_hit = pair_.a_hits(found.hit_case, found.agent);
    finding_ = std::move(found);
  }
  return finding_.has_value();
}

bool Hunter::try_for(std::chrono::duration<double> time) {
  const auto start = std::chrono::steady_clock::now();
  while (!try_casts(1)) {
    if (std::chrono::steady_clock::now() - start >= time) return false;
  }
  return true;
}

}  // namespace hitgrid::sandbox
