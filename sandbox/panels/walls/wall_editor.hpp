#pragma once

#include "panels/walls/sight_panel.hpp"
#include "panels/walls/wall_tool.hpp"
#include "render/map_painter.hpp"
#include "render/wall_layer.hpp"

namespace hitgrid::sandbox {

/// Walls and floors as a part of the Casts tab. The other tabs show them too.
class WallEditor {
 public:
  /// The tools, the two tile lines and the floor, in the left panel.
  void list(Ui& ui);
  /// About how tall that is.
  double list_points(const Ui& ui) const;
  void draw_under(Ui& ui, Sketch& sketch);
  void update(Ui& ui, bool active);
  void add_actions(Ui& ui, std::vector<Action>& actions, bool active);
  void scene_opened(Ui& ui);
  /// False if it is no file of walls.
  static bool open_file(Ui& ui, const std::string& path, bool importing);

  WallTool tool;
  SightPanel sight;

 private:
  enum class FloorChoice { all, of_cast, typed };

  void floor_fields(Ui& ui);
  void draw_pictures(Ui& ui, Sketch& sketch);

  WallLayer walls_;
  std::map<std::shared_ptr<const io::tiled::Picture>, PaintedMap> painted_;
  FloorChoice floor_choice_ = FloorChoice::of_cast;
  FloorFilter typed_floor_;
  std::vector<double> floors_;
  std::uint64_t floors_revision_ = 0;
};

}  // namespace hitgrid::sandbox
