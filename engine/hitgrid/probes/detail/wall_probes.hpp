#pragma once

#include <hitgrid/hits/cast.hpp>
#include <hitgrid/walls/walls.hpp>
#include <vector>

namespace hitgrid::detail {

/// Appends agents that test sight within `ground`: on each wall and to both sides, on lines that graze its
/// corners or pass through a diagonal gap, and on open tiles. Of very many walls it takes those nearest to
/// the cast, and returns false. `extent` is the cast's size.
bool add_wall_probes(const Cast& cast, const Walls& walls, const Box& ground, double extent,
                     std::vector<Agent>& agents);

/// Appends agents at `place` whose feet or heads are at each of the cast's bounds on height, and to both
/// sides of it.
void add_height_probes(const Cast& cast, Vec2 place, std::vector<Agent>& agents);

}  // namespace hitgrid::detail
