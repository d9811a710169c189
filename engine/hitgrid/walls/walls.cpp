#include <array>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/walls/detail/sight.hpp>
#include <hitgrid/walls/detail/visible_region.hpp>
#include <hitgrid/walls/walls.hpp>

namespace hitgrid {
namespace {

void check_options(const LineOptions& options) {
  check_coordinate("elevation", options.elevation);
  detail::check_tile_line(options.lines);
}

detail::Edge checked_line(Vec2 from, Vec2 to, const LineOptions& options) {
  check_point("the line's start", from);
  check_point("the line's end", to);
  check_options(options);
  return {from, to};
}

}  // namespace

std::span<const std::string_view> blocks_names() {
  static constexpr std::array<std::string_view, 3> names{"all", "walking", "shots"};
  return names;
}

void validate(const Wall& wall) {
  if (wall.kind > WallKind::tiles || wall.kind < WallKind::segments)
    throw InputError("there is no such kind of wall");
  if (static_cast<std::size_t>(wall.blocks) >= blocks_names().size())
    throw InputError("blocks has no such value");
  validate_z_range(wall.min_z, wall.max_z);
  if (wall.kind == WallKind::tiles) return;
  const std::size_t least = wall.kind == WallKind::solid ? 3 : 2;
  if (wall.points.size() < least) {
    throw InputError("the wall has " + std::to_string(wall.points.size()) + " points, but needs at least " +
                     std::to_string(least));
  }
  for (const Vec2 point : wall.points) check_point("a wall's point", point);
}

Box bounds_of(const Wall& wall) {
  if (wall.kind == WallKind::tiles) return wall.tiles.bounds();
  Box box;
  for (const Vec2 point : wall.points) box.include(point);
  return box;
}

Walls::Walls() : set_(std::make_unique<detail::WallSet>()) {}
Walls::Walls(const Walls& other) : set_(std::make_unique<detail::WallSet>(*other.set_)) {}
Walls::Walls(Walls&&) noexcept = default;
Walls& Walls::operator=(Walls&&) noexcept = default;
Walls::~Walls() = default;

Walls& Walls::operator=(const Walls& other) {
  if (this != &other) set_ = std::make_unique<detail::WallSet>(*other.set_);
  return *this;
}

WallId Walls::add(Wall wall) {
  validate(wall);
  return set_->add(std::move(wall));
}

void Walls::remove(WallId wall) { set_->remove(wall); }
void Walls::set_open(WallId wall, bool open) { set_->existing(wall).open = open; }

void Walls::set_tile(WallId wall, Cell tile, bool solid) {
  Wall& found = set_->existing(wall);
  if (found.kind != WallKind::tiles)
    throw InputError("wall " + std::to_string(wall) + " is not a grid of tiles");
  found.tiles.set(tile, solid);
}

const Wall* Walls::find(WallId wall) const { return set_->find(wall); }
std::size_t Walls::size() const { return set_->size(); }

bool Walls::in_sight(Vec2 from, Vec2 to, const LineOptions& options) const {
  return !detail::is_blocked(*set_, checked_line(from, to, options), options);
}

std::optional<WallHit> Walls::first_wall(Vec2 from, Vec2 to, const LineOptions& options) const {
  return detail::first_hit(*set_, checked_line(from, to, options), options);
}

WallId Walls::solid_at(Vec2 point, const LineOptions& options) const {
  check_point("the point", point);
  check_options(options);
  return set_->solid_at(point, options);
}

std::vector<Vec2> Walls::visible_region(Vec2 eye, double reach, const LineOptions& options) const {
  check_point("the eye", eye);
  check_finite("the reach", reach);
  if (reach <= 0) throw InputError("the reach is " + to_text(reach) + ", but must be above 0");
  const std::vector<WallEdge> edges = edges_in(Box{eye, eye}.grown(reach), options);
  return detail::visible_region(eye, reach, edges,
                                [&](Vec2 point) { return set_->solid_at(point, options) != no_wall; });
}

std::vector<WallEdge> Walls::edges_in(const Box& box, const LineOptions& options) const {
  check_options(options);
  std::vector<WallEdge> edges;
  if (!(box.min.x <= box.max.x && box.min.y <= box.max.y)) return edges;
  set_->for_each_edge(box, options, [&](WallId wall, const detail::Edge& edge) {
    edges.push_back({wall, edge.from, edge.to});
    return true;
  });
  return edges;
}

std::size_t Walls::memory_bytes() const { return set_->memory_bytes(); }

}  // namespace hitgrid
