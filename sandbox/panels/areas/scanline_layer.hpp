#pragma once

#include "analysis/areas/map_analysis.hpp"
#include "panels/ui.hpp"
#include "render/sketch.hpp"

namespace hitgrid::sandbox {

/// Tints the table's cells. False if they are too fine to tell from the outlines, and nothing was drawn.
bool draw_table_cells(Sketch& sketch, const AreaMap& map, const ScanlineTable& table);
/// The row at a point, with the column at which each of its runs starts.
void draw_table_row(Sketch& sketch, const AreaMap& map, const ScanlineTable& table, Vec2 point);

/// The ground on which `exact` and `scanline` give different areas.
class LookupDifferenceLayer {
 public:
  void draw(Ui& ui, Sketch& sketch, const std::shared_ptr<const IndexedMap>& indexed,
            const ScanlineTable& table);

 private:
  static std::shared_ptr<const Picture> picture_of(const LookupDifferenceQuestion& question);

  std::optional<LookupDifferenceQuestion> asked_;
  double side_ = 0;
  LatestAnswer<LookupDifferenceQuestion, std::shared_ptr<const Picture>> picture_{picture_of};
};

}  // namespace hitgrid::sandbox
