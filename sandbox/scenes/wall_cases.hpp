#pragma once

#include "document/wall_setup.hpp"
#include "scenes/edge_cases.hpp"

namespace hitgrid::sandbox {

/// A case of the gallery that needs walls or heights. It has no known-wrong routine: B differs by its tile
/// line.
struct WallCase {
  GalleryCase base;
  std::vector<Wall> walls;
  TileLine wrong_line = TileLine::exact;  ///< Exact if the case is not about tile lines, and B is then off.
  Slot shown_agent = 0;                   ///< Selected when it opens.
};

std::span<const WallCase> wall_cases();

}  // namespace hitgrid::sandbox
