#pragma once

#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/hits/cast.hpp>
#include <span>
#include <string>
#include <vector>

namespace hitgrid::sandbox {

/// A small scene on which hit tests go wrong. An agent's slot is its place in the list.
struct GalleryCase {
  std::string name;  ///< "fan-across-zero"
  std::string caption;
  std::vector<Cast> casts;
  std::vector<Agent> agents;
  std::vector<std::vector<Slot>> hits;  ///< By cast: the right answer, written out and never computed.
  std::string wrong_routine;            ///< The known-wrong routine that this case shows best.
  CellSize cell;
};

std::span<const GalleryCase> gallery();

}  // namespace hitgrid::sandbox
