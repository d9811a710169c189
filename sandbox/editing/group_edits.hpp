#pragma once

#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// Offsets that fill a disc evenly, with about `spacing` between neighbours. The first is 0.
std::vector<Vec2> group_offsets(std::size_t count, double spacing);

/// Adds an agent like `model` at each offset from it, as one group. Returns the first's slot.
Slot add_group(Scene& scene, const Agent& model, std::span<const Vec2> offsets);

/// Adds `to` to the way of the agent's group. An agent without one becomes a group that starts at `from`.
void add_waypoint(Scene& scene, Slot slot, Vec2 from, Vec2 to);

/// `Scene::put_agent` for an agent that now stands at `from`. In a group it takes another place, and alone it
/// takes its waypoints along.
void change_agent(Scene& scene, Slot slot, Vec2 from, const Agent& agent);

}  // namespace hitgrid::sandbox
