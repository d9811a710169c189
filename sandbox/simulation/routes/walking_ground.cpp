#include "simulation/routes/walking_ground.hpp"

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

constexpr double least_clearance = 0.002;
constexpr int most_slides = 16;

/// From the nearest point of the edge to `point`.
Vec2 offset_from(const WallEdge& edge, Vec2 point) {
  const Vec2 run = edge.to - edge.from;
  const Vec2 offset = point - edge.from;
  const double along = dot(offset, run);
  if (along <= 0) return offset;
  if (along >= dot(run, run)) return point - edge.to;
  return left_of(run) * (cross(run, offset) / dot(run, run));
}

/// The least t >= 0 with |offset + t motion| = radius, for an offset longer than that.
std::optional<Contact> contact_with_corner(Vec2 offset, Vec2 motion, double radius) {
  const double squared = dot(motion, motion);
  const double aside = cross(motion, offset);
  const double inside = radius * radius * squared - aside * aside;
  if (dot(offset, motion) >= 0 || inside <= 0) return std::nullopt;
  const double share = std::max(0.0, (-dot(offset, motion) - std::sqrt(inside)) / squared);
  const Vec2 away = offset + motion * share;
  return Contact{share, away * (1 / length(away))};
}

void keep_earlier(std::optional<Contact>& first, const std::optional<Contact>& other) {
  if (other && other->share <= 1 && (!first || other->share < first->share)) first = other;
}

/// Where a moving disc first touches an edge.
std::optional<Contact> contact_with_edge(const WallEdge& edge, Vec2 from, Vec2 motion, double radius) {
  const Vec2 away = offset_from(edge, from);
  if (const double gap = length(away); gap <= radius * 1.001) {
    // Distance to a segment is convex along a line, so only a walk that starts towards it can come nearer.
    const bool nearer = dot(motion, away) < -1e-3 * gap * gap;
    return nearer ? std::optional(Contact{0, away * (1 / gap)}) : std::nullopt;
  }
  std::optional<Contact> first;
  for (const Vec2 corner : {edge.from, edge.to})
    keep_earlier(first, contact_with_corner(from - corner, motion, radius));
  const Vec2 run = edge.to - edge.from;
  if (run == Vec2{}) return first;
  const Vec2 normal = left_of(run) * ((cross(run, from - edge.from) < 0 ? -1 : 1) / length(run));
  const double height = dot(from - edge.from, normal);
  if (height <= radius || dot(motion, normal) >= 0) return first;
  const double share = (radius - height) / dot(motion, normal);
  const double along = dot(from + motion * share - edge.from, run);
  if (along >= 0 && along <= dot(run, run)) keep_earlier(first, Contact{share, normal});
  return first;
}

double steps_between(Vec2 from, Vec2 to, double stride) {
  return from == to ? 0 : std::ceil(distance(from, to) / stride);
}

}  // namespace

std::vector<const Wall*> walls_to_walkers(const Walls& walls) {
  std::vector<const Wall*> found;
  std::size_t seen = 0;
  for (WallId id = 0; seen < walls.size(); ++id) {
    const Wall* wall = walls.find(id);
    if (wall == nullptr) continue;
    ++seen;
    if (wall->blocks != Blocks::shots) found.push_back(wall);
  }
  return found;
}

WalkingGround::WalkingGround(const Walls* walls, double elevation, double body)
    : walls_(walls), line_{.elevation = elevation, .walking = true}, clearance_(body) {
  if (walls == nullptr) return;
  for (const Wall* wall : walls_to_walkers(*walls)) {
    if (wall->kind != WallKind::tiles) continue;
    clearance_ = std::min({clearance_, wall->tiles.tile().width / 4, wall->tiles.tile().height / 4});
  }
  clearance_ = std::max(clearance_, least_clearance);
}

bool WalkingGround::has_room(Vec2 point) const {
  if (walls_ == nullptr) return true;
  return walls_->solid_at(point, line_) == no_wall &&
         std::ranges::none_of(
             walls_->edges_in(Box{point, point}.grown(clearance_), line_),
             [&](const WallEdge& edge) { return length(offset_from(edge, point)) < clearance_; });
}

std::optional<Contact> WalkingGround::first_contact(Vec2 from, Vec2 to) const {
  if (walls_ == nullptr || from == to) return std::nullopt;
  const std::optional<WallHit> hit = walls_->first_wall(from, to, line_);
  Box swept{from, from};
  swept.include(hit ? hit->point : to);
  std::optional<Contact> first;
  for (const WallEdge& edge : walls_->edges_in(swept.grown(2 * clearance_), line_))
    keep_earlier(first, contact_with_edge(edge, from, to - from, clearance_));
  // A walker who was put right on a wall has no side of it to keep to.
  if (hit && (!first || first->share * distance(from, to) > distance(from, hit->point)))
    return Contact{0, (from - to) * (1 / distance(from, to))};
  return first;
}

WalkPath WalkingGround::path(Vec2 from, Vec2 goal) const {
  if (walls_ == nullptr || walls_->solid_at(from, line_) != no_wall) return {from, goal};
  WalkPath corners{from};
  const auto walk_to = [&](Vec2 to) {
    const std::optional<Contact> contact = first_contact(from, to);
    from = contact ? from + (to - from) * contact->share : to;
    if (from != corners.back()) corners.push_back(from);
    return contact;
  };
  for (int slide = 0; slide < most_slides; ++slide) {
    const double before = distance(from, goal);
    const std::optional<Contact> contact = walk_to(goal);
    if (!contact) break;
    const Vec2 along = from + left_of(contact->normal) * cross(contact->normal, goal - from);
    if (std::max(std::abs(along.x), std::abs(along.y)) > max_coordinate) break;
    walk_to(along);
    if (distance(from, goal) > before - least_clearance) break;
  }
  return corners;
}

Vec2 WalkingGround::step(Vec2 from, Vec2 goal) const {
  WalkPath corners = path(from, goal);
  while (corners.size() > 2 && !walls_->in_sight(from, corners.back(), line_)) corners.pop_back();
  return corners.back();
}

double steps_along(const WalkPath& path, double stride) {
  double steps = 0;
  for (std::size_t end = 1; end < path.size(); ++end)
    steps += steps_between(path[end - 1], path[end], stride);
  return steps;
}

std::optional<Vec2> place_along(const WalkPath& path, double stride, double steps) {
  for (std::size_t end = 1; end < path.size(); ++end) {
    const Vec2 run = path[end] - path[end - 1];
    const double needed = steps_between(path[end - 1], path[end], stride);
    if (steps < needed) return path[end - 1] + run * (stride * steps / length(run));
    steps -= needed;
  }
  return std::nullopt;
}

}  // namespace hitgrid::sandbox
