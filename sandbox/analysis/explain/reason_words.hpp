#pragma once

#include <hitgrid/hits/reason.hpp>
#include <string>

#include "io/walls/map_walls.hpp"

namespace hitgrid::sandbox {

/// The walls that one cast meets, with the names that their files gave them.
struct CastWalls {
  const io::MapWalls* set = nullptr;  ///< Not owned.
  io::MapName map;
  TileLine lines = TileLine::exact;

  const Walls* walls() const { return set != nullptr ? set->on(map) : nullptr; }
  RuleOptions rules(CellSize cell) const { return {cell, walls(), lines}; }
  /// "wall 12", "wall cave at tile (3, 4)"
  std::string name_of(const WallHit& hit) const;
};

struct ReasonWords {
  std::string_view general;  ///< For many cases at once: "the mask leaves the agent out"
  std::string particular;    ///< "its layers 0x2 share no bit with the mask 0x1"
  std::string brief;         ///< For a hit in spite of it: "through wall 12". Empty if `general` says all.
};

/// The words for each reason of the engine. Empty for `none` and `outside`, which the border's words explain.
ReasonWords words_for(const Ruling& ruling, const Cast& cast, const Agent& agent, const CastWalls& walls);

}  // namespace hitgrid::sandbox
