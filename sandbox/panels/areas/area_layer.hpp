#pragma once

#include "render/sketch.hpp"
#include "simulation/areas/indexed_map.hpp"

namespace hitgrid::sandbox {

Colour colour_of(const Area& area);
/// With enough points for a curve to look smooth at this zoom.
Loop drawn_outline(const Area& area, const Sketch& sketch);

struct AreaLook {
  bool quiet = true;  ///< As the ground under another workspace's business.
  bool tinted = true;
  bool over_picture = false;  ///< Names then need a plate.
  AreaIndex hovered = no_area;
  Vec2 mouse;
  AreaIndex selected = no_area;
  std::vector<Box> taken;  ///< Ground that names keep off.
};

/// The areas of a map: tints, outlines and names.
class AreaLayer {
 public:
  void draw_tints(Sketch& sketch, const std::shared_ptr<const IndexedMap>& indexed, AreaLook look);
  /// For the same frame's tints; nothing without them.
  void draw_lines(Sketch& sketch);

 private:
  /// Each part is worked out when it is first needed.
  struct Drawing {
    std::optional<std::vector<Vec2>> triangles;
    std::optional<Vec2> name_spot;
    std::optional<Vec2> spot_in_view;  ///< Stands in while the other is out of view or taken.
  };

  const AreaMap& map() const { return indexed_->map; }
  void take(const std::shared_ptr<const IndexedMap>& indexed);
  void fill(Sketch& sketch, AreaIndex area, double opacity);
  std::optional<Vec2> visible_spot(const Sketch& sketch, AreaIndex area);
  void draw_names(Sketch& sketch);
  void light_up(Sketch& sketch, AreaIndex area, Colour colour, std::optional<Vec2> mouse);

  std::shared_ptr<const IndexedMap> indexed_;
  std::vector<AreaIndex> smallest_first_;
  std::vector<Drawing> drawings_;
  AreaLook look_;
  std::vector<AreaIndex> seen_;  ///< The smallest first, without the specks.
};

}  // namespace hitgrid::sandbox
