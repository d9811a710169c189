#pragma once

#include <array>
#include <hitgrid/hits/reason.hpp>

#include "document/scene.hpp"
#include "simulation/step/frame.hpp"

namespace hitgrid::sandbox {

/// One tile line on the agents within a cast's shape and height.
struct TileLineResult {
  std::vector<Slot> differing;  ///< From exact lines.
  /// In sight of the cast but not the other way round, or the reverse. The flag is true for the first.
  std::vector<std::pair<Slot, bool>> one_way;
  double tiles_per_line = 0;  ///< On the whole line, as if none were solid.
};

/// Whom walls and height spare from one cast.
struct SightStudy {
  static constexpr std::size_t most_agents = 2000;

  std::size_t lines = 0;   ///< Agents that only sight can spare.
  bool cut_short = false;  ///< More than `most_agents` are within the shape.
  Vec2 eye;
  std::vector<Slot> hidden;  ///< Under A's tile line.
  std::vector<Slot> out_of_height;
  std::array<TileLineResult, 4> by_line;  ///< In the order of `TileLine`. Empty in a scene without tiles.
};

SightStudy study_sight(const Scene& scene, const Frame& frame, const LiveCast& live);

/// A line that a cast's sight needs clear.
struct SightLine {
  Vec2 from;
  Vec2 to;
  std::optional<WallHit> blocker;
  std::string wall;                         ///< The blocker's id.
  std::vector<std::pair<Box, bool>> tiles;  ///< Those that the rule tests, and whether each is solid.
};

/// The lines from a cast to an agent, with the way of a throw whose `sight` is `path`. None without walls.
std::vector<SightLine> sight_lines(const Scene& scene, const LiveCast& live, Slot slot, const Agent& agent,
                                   TileLine rule);

/// The elevations that casts, agents and the feet of walls and areas have, rising. Empty for a flat scene.
/// Where the ground slopes there are too many to list, and it gives the lowest and the highest.
std::vector<double> floors_of(const Scene& scene, const Frame& frame);

}  // namespace hitgrid::sandbox
