#include "panels/walls/wall_inspector.hpp"

#include <fmt/format.h>

#include "editing/wall_edits.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/height_fields.hpp"

namespace hitgrid::sandbox {
namespace {

bool wall_style_fields(const Ui& ui, Wall& wall) {
  const bool changed =
      enum_field("Blocks", wall.blocks, {"all", "walking, as water does", "shots, as smoke does"});
  return z_range_fields(ui, wall.min_z, wall.max_z) || changed;
}

void wall_tool_fields(Ui& ui, WallTool& tool) {
  constexpr std::array titles{"", "Drawing walls", "Drawing pillars", "Drawing doors", "Painting tiles"};
  constexpr std::array hints{"", "Drag from one end to the other.",
                             "Click for a small one, or drag from its centre.",
                             "Drag from one end to the other. Later, a double click opens or closes it.",
                             "Drag to paint. A stroke that starts on a solid tile erases."};
  section(titles[static_cast<std::size_t>(tool.mode)]);
  hint(hints[static_cast<std::size_t>(tool.mode)]);
  wall_style_fields(ui, tool.style);
  if (tool.mode == WallMode::pillar) whole_field("Sides", tool.pillar_sides, 3, 64);
  if (tool.mode != WallMode::tiles) {
    check_field("Snap to half cells and corners", tool.snap);
    tooltip("Hold Shift for the opposite.");
  }
  hint("The right button pans.");
  if (button("Done", true, -1)) tool.choose(ui, WallMode::select);
  tooltip("Escape");
}

bool wall_place_fields(Ui& ui, Wall& wall) {
  if (wall.kind == WallKind::segments && wall.points.size() == 2) {
    const bool changed = point_field("From", wall.points[0]);
    return point_field("To", wall.points[1]) || changed;
  }
  const bool tiles = wall.kind == WallKind::tiles;
  const Vec2 before = tiles ? wall.tiles.origin() : bounds_of(wall).centre();
  Vec2 after = before;
  return point_field(tiles ? "Corner" : "Centre", after) &&
         ui.attempt([&] { shift_wall(wall, after - before); });
}

std::string wall_kind_text(const Wall& wall) {
  if (wall.kind == WallKind::solid)
    return fmt::format("A solid polygon of {}", counted(wall.points.size(), "corner"));
  if (wall.kind == WallKind::segments) return capitalised(counted(wall.points.size() - 1, "segment"));
  const TileGrid& grid = wall.tiles;
  return fmt::format("{} by {} tiles of {} by {}", grid.columns(), grid.rows(), exact_text(grid.tile().width),
                     exact_text(grid.tile().height));
}

void selected_wall_fields(Ui& ui, WallTool& tool) {
  io::WallRecord record = *tool.selected(ui);
  const std::size_t place = tool.selected_place();
  section((record.door ? "Door " : "Wall ") + record.id);
  report::fact("wall", record.id);
  hint(wall_kind_text(record.wall));
  ImGui::PushID(static_cast<int>(place));
  bool changed = wall_place_fields(ui, record.wall);
  changed |= wall_style_fields(ui, record.wall);
  changed |= text_field("Id", record.id);
  if (std::string map = record.map.text(); text_field("On map", map, "every map")) {
    record.map = io::MapName(map);
    changed = true;
  }
  if (check_field("It is a door", record.door)) {
    record.wall.open = false;
    changed = true;
  }
  ImGui::PopID();
  const float width = shared_width(2);
  if (button(record.wall.open ? "Close it" : "Open it", record.door || record.wall.open, width))
    tool.toggle_door(ui);
  ImGui::SameLine();
  if (button("Delete wall", true, width)) tool.delete_selected(ui);
  if (changed)
    ui.edit("Change wall",
            [place, record = std::move(record)](Scene& scene) { put_wall(scene.walls, place, record); });
}

}  // namespace

bool wall_inspector(Ui& ui, WallTool& tool) {
  if (tool.mode != WallMode::select) {
    wall_tool_fields(ui, tool);
    return true;
  }
  if (tool.selected(ui) == nullptr) return false;
  selected_wall_fields(ui, tool);
  return true;
}

}  // namespace hitgrid::sandbox
