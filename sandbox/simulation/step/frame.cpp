#include "simulation/step/frame.hpp"

#include <algorithm>
#include <array>

namespace hitgrid::sandbox {
namespace {

bool holds(const std::vector<Slot>& sorted, Slot slot) {
  return std::binary_search(sorted.begin(), sorted.end(), slot);
}

}  // namespace

std::string_view name_of(Phase phase) {
  constexpr std::array<std::string_view, 4> names{"waiting", "winding up", "in flight", "over"};
  return names[static_cast<std::size_t>(phase)];
}

bool LiveCast::hit_by_a(Slot slot) const { return holds(both, slot) || holds(missed, slot); }
bool LiveCast::hit_by_b(Slot slot) const { return holds(both, slot) || holds(extra, slot); }

const LiveCast* Frame::live(std::size_t scene_index) const {
  const auto found =
      std::lower_bound(casts.begin(), casts.end(), scene_index,
                       [](const LiveCast& cast, std::size_t index) { return cast.index < index; });
  return found != casts.end() && found->index == scene_index ? &*found : nullptr;
}

const LiveCast* Frame::shown(std::size_t scene_index) const {
  if (const LiveCast* found = live(scene_index)) return found;
  const auto use = std::find_if(uses.rbegin(), uses.rend(),
                                [&](const CastUse& other) { return other.live.index == scene_index; });
  return use != uses.rend() ? &use->live : nullptr;
}

std::vector<Cast> Frame::all_casts() const {
  std::vector<Cast> all;
  all.reserve(casts.size() + load.size());
  for (const LiveCast& live_cast : casts) all.push_back(live_cast.cast);
  all.insert(all.end(), load.begin(), load.end());
  return all;
}

QueryOptions Frame::query_options() const {
  QueryOptions options;
  if (maps.empty()) return options;
  options.accept = [this](std::size_t cast, Slot slot) {
    const io::MapName map = cast < casts.size() ? casts[cast].map : map_of(load[cast - casts.size()].caster);
    return io::maps_match(map, map_of(slot));
  };
  return options;
}

AgentArrays Frame::arrays(const std::vector<Agent>& source) const {
  AgentArrays view = arrays_from(source);
  if (std::ranges::find(present, 0) != present.end()) view.present = present.data();
  return view;
}

std::optional<Slot> Frame::nearest_agent(Vec2 point, double reach, Slot except, io::MapName map) const {
  std::optional<Slot> nearest;
  double least = std::numeric_limits<double>::infinity();
  for (Slot slot = 0; slot < agents.size(); ++slot) {
    const Vec2 offset = agents[slot].position - point;
    const double squared = dot(offset, offset);
    const double allowed = std::max(reach, agents[slot].body);
    if (squared <= allowed * allowed && squared < least && exists_on(map, slot) && slot != except) {
      least = squared;
      nearest = slot;
    }
  }
  return nearest;
}

}  // namespace hitgrid::sandbox
