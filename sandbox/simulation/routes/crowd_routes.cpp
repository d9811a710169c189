#include "simulation/routes/crowd_routes.hpp"

#include <algorithm>
#include <hitgrid/geometry/random.hpp>
#include <map>

#include "base/thread_pool.hpp"
#include "simulation/routes/walking_ground.hpp"

namespace hitgrid::sandbox {
namespace {

// A small crowd has a route for each agent. In a large one several share a route, far apart along it.
constexpr std::int64_t unshared_routes = 8192;
constexpr std::int64_t most_routes = 65'536;
constexpr std::int64_t agents_on_route = 8;
constexpr std::size_t most_floors = 16;
constexpr int tries_for_start = 512;

using Route = CrowdRoutes::Route;

/// Without libm, whose last bits differ between systems.
Vec2 any_heading(Random& random) {
  while (true) {
    const Vec2 draw = random.inside({{-1, -1}, {1, 1}});
    if (const double size = length(draw); size > 0.1 && size <= 1) return draw * (1 / size);
  }
}

std::optional<Contact> contact_with_box(const Box& box, Vec2 from, Vec2 to) {
  std::optional<Contact> first;
  for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
    const double kept = std::clamp(to.*axis, box.min.*axis, box.max.*axis);
    if (kept == to.*axis) continue;
    Contact contact{(kept - from.*axis) / (to.*axis - from.*axis), {}};
    contact.normal.*axis = 1;
    if (!first || contact.share < first->share) first = contact;
  }
  return first;
}

Vec2 clamped_to(const Box& box, Vec2 point) {
  return {std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)};
}

class RoutePlanner {
 public:
  RoutePlanner(const Crowd& crowd, const Box& ground, const Walls& walls)
      : crowd_(crowd), floors_(crowd_floors(walls, ground)) {
    for (const CrowdFloor& floor : floors_) {
      roomy_.emplace_back(&walls, floor.elevation, crowd.body);
      tight_.emplace_back(&walls, floor.elevation, 0);
      area_ += area_of(floor);
    }
  }

  Route route(std::size_t number) const {
    Random random(Random(Random(crowd_.seed).next() + number).next());
    for (int tries = 0; tries < tries_for_start; ++tries) {
      const std::size_t floor = any_floor(random);
      const Vec2 start = any_place(random, floors_[floor].ground);
      // Where bodies fit nowhere, they overlap the walls.
      const WalkingGround& ground = (2 * tries < tries_for_start ? roomy_ : tight_)[floor];
      if (ground.has_room(start)) return route_from(start, floors_[floor], ground, random);
    }
    return {};
  }

 private:
  static double area_of(const CrowdFloor& floor) { return floor.ground.size().x * floor.ground.size().y; }

  std::size_t any_floor(Random& random) const {
    double draw = area_ * random.unit();
    std::size_t floor = 0;
    for (; floor + 1 < floors_.size() && draw > area_of(floors_[floor]); ++floor)
      draw -= area_of(floors_[floor]);
    return floor;
  }

  Vec2 any_place(Random& random, const Box& ground) const {
    const int draws = crowd_.layout == CrowdLayout::siege ? 3 : 1;
    Vec2 sum;
    for (int draw = 0; draw < draws; ++draw) sum = sum + random.inside(ground);
    return clamped_to(ground, sum * (1.0 / draws));
  }

  Route route_from(Vec2 at, const CrowdFloor& floor, const WalkingGround& ground, Random& random) const {
    Route route{floor.elevation, {at}};
    const double stride = crowd_.speed * random.between(0.6, 1.2) / steps_per_second;
    const double veer = crowd_.layout == CrowdLayout::siege ? 100 : 0.7;
    Vec2 heading = any_heading(random);
    bool bounced = false;
    for (std::size_t end = 1; end < route.corners.size(); ++end) {
      int steps = random.whole(2 * steps_per_second, 6 * steps_per_second);
      if (!bounced) {
        heading = heading + any_heading(random) * veer;
        heading = heading * (1 / length(heading));
      }
      if (stride > 0 && !random.chance(0.12)) {
        Vec2 to = at + heading * (stride * steps);
        std::optional<Contact> contact = contact_with_box(floor.ground, at, to);
        if (contact) to = clamped_to(floor.ground, at + (to - at) * contact->share);
        if (const std::optional<Contact> wall = ground.first_contact(at, to)) {
          contact = wall;
          to = clamped_to(floor.ground, at + (to - at) * wall->share);
        }
        bounced = contact.has_value();
        if (bounced) heading = heading - contact->normal * (2 * dot(heading, contact->normal));
        steps = static_cast<int>(std::clamp(std::ceil(distance(at, to) / stride), 1.0, 1.0 * steps));
        at = to;
      } else {
        steps /= 4;
      }
      route.corners[end] = at;
      route.steps[end] = static_cast<std::uint16_t>(route.steps[end - 1] + steps);
    }
    return route;
  }

  const Crowd& crowd_;
  std::vector<CrowdFloor> floors_;
  std::vector<WalkingGround> roomy_;  ///< Both by floor.
  std::vector<WalkingGround> tight_;
  double area_ = 0;
};

}  // namespace

std::vector<CrowdFloor> crowd_floors(const Walls& walls, const Box& ground) {
  std::map<double, Box> extents;
  bool has_zero = false;
  for (const Wall* wall : walls_to_walkers(walls)) {
    if (wall->min_z == -unbounded && wall->max_z == unbounded) continue;
    has_zero = has_zero || (wall->min_z <= 0 && wall->max_z >= 0);
    Box& extent = extents[wall->min_z > -unbounded ? wall->min_z : std::min(0.0, wall->max_z)];
    const Box bounds = bounds_of(*wall);
    extent.include(clamped_to(ground, bounds.min));
    extent.include(clamped_to(ground, bounds.max));
  }
  // Many levels are the heights of props, not floors.
  if (extents.size() > most_floors) return {{0, ground}};
  const bool covered =
      std::ranges::any_of(extents, [&](const auto& entry) { return entry.second == ground; });
  if (!has_zero && !covered) extents[0] = ground;
  std::ranges::min_element(extents, {}, [](const auto& entry) { return std::abs(entry.first); })->second =
      ground;
  std::vector<CrowdFloor> floors;
  floors.reserve(extents.size());
  for (const auto& [elevation, extent] : extents) floors.push_back({elevation, extent});
  return floors;
}

CrowdRoutes::CrowdRoutes(const Crowd& crowd, const Box& ground, const Walls& walls)
    : seed_(Random(~crowd.seed).next()),
      routes_(static_cast<std::size_t>(
          std::min(crowd.count, std::clamp(crowd.count / agents_on_route, unshared_routes, most_routes)))) {
  const RoutePlanner planner(crowd, ground, walls);
  constexpr std::size_t block = 256;
  thread_pool().run((routes_.size() + block - 1) / block, [&](std::size_t task) {
    for (std::size_t number = task * block; number < std::min(routes_.size(), (task + 1) * block); ++number)
      routes_[number] = planner.route(number);
  });
  std::erase_if(routes_, [](const Route& route) { return route.steps.back() == 0; });
}

RouteLeg CrowdRoutes::leg_at(std::size_t slot, std::int64_t step) const {
  const Route& route = routes_[slot % routes_.size()];
  const std::int64_t one_way = route.steps.back();
  const std::int64_t in_lap = (step + Random(seed_ + slot).below(2 * one_way)) % (2 * one_way);
  const bool returns = in_lap >= one_way;
  const std::int64_t out = returns ? 2 * one_way - 1 - in_lap : in_lap;
  const auto end = static_cast<std::size_t>(std::ranges::upper_bound(route.steps, out) - route.steps.begin());
  const int steps = route.steps[end] - route.steps[end - 1];
  if (returns)
    return {route.corners[end], route.corners[end - 1], step - (route.steps[end] - 1 - out), steps};
  return {route.corners[end - 1], route.corners[end], step - (out - route.steps[end - 1]), steps};
}

}  // namespace hitgrid::sandbox
