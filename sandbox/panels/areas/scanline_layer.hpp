#pragma once

#include "analysis/areas/lookup_meter.hpp"
#include "render/sketch.hpp"
#include "simulation/areas/indexed_map.hpp"

namespace hitgrid::sandbox {

/// Tints the table's cells. False if they are too fine to tell from the outlines, and nothing was drawn.
bool draw_table_cells(Sketch& sketch, const AreaMap& map, const ScanlineTable& table);
/// The row at a point, with the column at which each of its runs starts.
void draw_table_row(Sketch& sketch, const AreaMap& map, const ScanlineTable& table, Vec2 point);

/// The ground on which `exact` and `scanline` give different areas.
class DifferenceLayer {
 public:
  void draw(Sketch& sketch, const std::shared_ptr<const IndexedMap>& indexed, const ScanlineTable& table);

 private:
  std::shared_ptr<const IndexedMap> indexed_;
  CellSize cell_;
  Box ground_;
  double side_ = 0;
  std::shared_ptr<const Picture> picture_;
};

}  // namespace hitgrid::sandbox
