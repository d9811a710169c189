#include <hitgrid/areas/detail/map_state.hpp>
#include <map>

namespace hitgrid {

AreaMap::AreaMap() : AreaMap(std::vector<Area>{}) {}

AreaMap::AreaMap(std::vector<Area> areas) : state_(std::make_shared<detail::MapState>(std::move(areas))) {}

const std::string& AreaMap::name() const { return state_->name; }

std::span<const Area> AreaMap::areas() const { return state_->areas; }

AreaIndex AreaMap::find(std::uint64_t id) const {
  const auto id_of = [&](AreaIndex area) { return state_->areas[area].id; };
  const auto found = std::ranges::lower_bound(state_->by_id, id, {}, id_of);
  return found != state_->by_id.end() && id_of(*found) == id ? *found : no_area;
}

AreaIndex AreaMap::innermost(Vec2 point) const { return state_->area_of(state_->index.innermost(point)); }

void AreaMap::areas_at(Vec2 point, std::vector<AreaIndex>& found) const {
  found.clear();
  state_->index.collect(point, found);
  std::ranges::sort(found);
  for (AreaIndex& entry : found) entry = state_->area_of(entry);
}

AreaIndex AreaMap::innermost(Vec2 point, std::optional<double> elevation) const {
  const AreaIndex flat = innermost(point);
  if (!elevation || flat == no_area || state_->areas[flat].holds_elevation(*elevation)) return flat;
  std::vector<AreaIndex> found;
  areas_at(point, elevation, found);
  return found.empty() ? no_area : found.front();
}

void AreaMap::areas_at(Vec2 point, std::optional<double> elevation, std::vector<AreaIndex>& found) const {
  areas_at(point, found);
  if (elevation)
    std::erase_if(found, [&](AreaIndex area) { return !state_->areas[area].holds_elevation(*elevation); });
}

std::span<const AreaIndex> AreaMap::innermost_first() const { return std::span(state_->by_rank).subspan(1); }

AreaIndex AreaMap::parent(AreaIndex area) const { return state_->parents().at(area); }

double AreaMap::surface(AreaIndex area) const { return state_->surfaces.at(area); }

Box AreaMap::bounds(AreaIndex area) const { return state_->outlines.at(area).bounds(); }

Box AreaMap::bounds() const { return state_->bounds; }

std::size_t AreaMap::memory_bytes() const {
  std::size_t bytes = sizeof(detail::MapState) + state_->index.memory_bytes() + state_->outline_tree_bytes() +
                      state_->points.capacity() * sizeof(Vec2) +
                      state_->areas.size() * (sizeof(double) + 5 * sizeof(AreaIndex));
  for (const detail::Outline& outline : state_->outlines) bytes += outline.memory_bytes();
  return bytes;
}

std::vector<AreaMap> split_into_maps(std::vector<Area> areas) {
  std::map<std::string, std::vector<Area>> by_name;
  for (Area& area : areas) {
    std::vector<Area>& members = by_name[area.map];
    members.push_back(std::move(area));
  }
  std::vector<AreaMap> maps;
  maps.reserve(by_name.size());
  for (auto& [name, members] : by_name) maps.emplace_back(std::move(members));
  return maps;
}

}  // namespace hitgrid
