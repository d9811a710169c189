#include "panels/walls/wall_tool.hpp"

#include <algorithm>
#include <utility>

#include "editing/wall_edits.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/theme.hpp"
#include "panels/shared/cast_handles.hpp"
#include "render/wall_layer.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_corner_handles = 200;

WallFilter walls_in_view(const Ui& ui) {
  return [map = shown_map(ui), floor = ui.camera.floor](const io::WallRecord& record) {
    return io::maps_match(record.map, map) && floor.shows_range(record.wall.min_z, record.wall.max_z);
  };
}

// Casts and agents are small and walls are long, so the small ones get the click.
bool aims_at_cast_or_agent(const Ui& ui, const Pointer& pointer) {
  const auto within_reach = [&](Vec2 point) { return distance(point, pointer.at) <= pointer.reach; };
  if (const LiveCast* live = ui.selected_live_cast()) {
    if (ui.selected_cast()->anchor == Anchor::mouse) return true;
    for (const Handle& handle : handles_of(live->cast, pt(26) / ui.camera.zoom)) {
      if (within_reach(handle.at)) return true;
    }
  }
  return std::ranges::any_of(ui.frame().casts,
                             [&](const LiveCast& live) { return within_reach(live.cast.position); }) ||
         ui.frame().nearest_agent(pointer.at, pointer.reach / 2, no_slot, ui.camera.map).has_value();
}

// The lines that new walls snap to: those of the tiles if there are any, else of the cells.
std::pair<Vec2, CellSize> lattice_of(const Ui& ui) {
  for (const io::WallRecord& record : ui.scene().walls.records()) {
    if (record.wall.kind == WallKind::tiles && io::maps_match(record.map, shown_map(ui)))
      return {record.wall.tiles.origin(), record.wall.tiles.tile()};
  }
  return {{}, ui.scene().grid.cell};
}

Vec2 in_half_cells(Vec2 offset, CellSize cell) {
  return {std::round(2 * offset.x / cell.width) * cell.width / 2,
          std::round(2 * offset.y / cell.height) * cell.height / 2};
}

}  // namespace

io::MapName shown_map(const Ui& ui) {
  if (ui.workspace == "Areas") return io::MapName(ui.scene().areas.current_map());
  if (!ui.camera.map.blank()) return ui.camera.map;
  const LiveCast* live = ui.selected_live_cast();
  const SceneCast* cast = ui.selected_cast();
  return ui.scene().wall_map(live != nullptr ? live->map : cast != nullptr ? cast->map : io::MapName());
}

const io::WallRecord* WallTool::selected(const Ui& ui) const {
  const std::span<const io::WallRecord> records = ui.scene().walls.records();
  return selected_ && *selected_ < records.size() ? &records[*selected_] : nullptr;
}

void WallTool::select(Ui& ui, std::optional<std::size_t> place) {
  selected_ = place;
  wall_count_ = ui.scene().walls.records().size();
  cast_ = ui.cast;
  if (place) ui.agent.reset();
}

void WallTool::update(const Ui& ui) {
  if (wall_count_ != ui.scene().walls.records().size() || ui.agent || ui.cast != cast_) selected_.reset();
}

void WallTool::choose(Ui& ui, WallMode wanted) {
  mode = mode == wanted ? WallMode::select : wanted;
  if (const io::WallRecord* record = selected(ui); record != nullptr && record->wall.kind == WallKind::tiles)
    style = {.blocks = record->wall.blocks, .min_z = record->wall.min_z, .max_z = record->wall.max_z};
  select(ui, std::nullopt);
  pressed_ = false;
}

void WallTool::toggle_door(Ui& ui) const {
  const io::WallRecord* record = selected(ui);
  if (record == nullptr) return;
  const bool open = !record->wall.open;
  ui.edit(open ? "Open the door" : "Close the door",
          [place = *selected_, open](Scene& scene) { set_door_open(scene.walls, place, open); });
}

void WallTool::delete_selected(Ui& ui) {
  if (selected(ui) == nullptr) return;
  ui.edit("Delete wall", [place = *selected_](Scene& scene) { remove_wall(scene.walls, place); });
  selected_.reset();
}

io::WallRecord WallTool::new_record(const Ui& ui) const {
  return {.wall = style, .id = {}, .map = shown_map(ui), .door = mode == WallMode::door};
}

Vec2 WallTool::snapped(const Ui& ui, Vec2 point, double reach, bool to_corners) const {
  if (snap == ImGui::GetIO().KeyShift) return ui.camera.rounded(point);
  if (to_corners) {
    const auto others = [&, in_view = walls_in_view(ui)](const io::WallRecord& record) {
      return &record != selected(ui) && in_view(record);
    };
    if (const std::optional<Vec2> corner = nearest_wall_corner(ui.scene().walls, point, reach, others))
      return *corner;
  }
  const auto [origin, cell] = lattice_of(ui);
  return origin + in_half_cells(point - origin, cell);
}

std::optional<Wall> WallTool::drawn_wall(const Ui& ui, const Pointer& pointer) const {
  Wall wall = style;
  const Vec2 from = snapped(ui, pointer.pressed_at, pointer.reach, mode != WallMode::pillar);
  const Vec2 to = snapped(ui, pointer.at, pointer.reach, mode != WallMode::pillar);
  if (mode != WallMode::pillar) {
    wall.points = {from, to};
    return from != to ? std::optional(wall) : std::nullopt;
  }
  const double radius = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
  wall.kind = WallKind::solid;
  wall.points = pillar_corners(from, radius > 0 ? radius : lattice_of(ui).second.width / 2,
                               static_cast<int>(pillar_sides));
  return wall;
}

bool WallTool::draw_with(Ui& ui, const Pointer& pointer) {
  if (pointer.over) cursor_ = snapped(ui, pointer.at, pointer.reach, mode != WallMode::pillar);
  if (!pressed_) return false;
  preview_ = drawn_wall(ui, pointer);
  if (!pointer.released || !preview_) return true;
  io::WallRecord record = new_record(ui);
  record.wall = *preview_;
  ui.edit(mode == WallMode::pillar ? "Add a pillar"
          : mode == WallMode::door ? "Add a door"
                                   : "Add a wall",
          [record](Scene& scene) { add_wall(scene.walls, record); });
  return true;
}

bool WallTool::paint_with(Ui& ui, const Pointer& pointer) {
  if (!pointer.over) return false;
  const io::WallRecord record = new_record(ui);
  const CellSize cell = ui.scene().grid.cell;
  const PaintedTile under = tile_to_paint(ui.scene().walls, record, cell, pointer.at);
  brush_ = under.box;
  if (pointer.pressed) {
    erasing_ = under.solid;
    painted_to_ = pointer.at;
  }
  if (!pressed_ || (!pointer.pressed && under.box.contains(painted_to_))) return pressed_;
  ui.edit(erasing_ ? "Erase tiles" : "Paint tiles",
          [record, cell, from = std::exchange(painted_to_, pointer.at), to = pointer.at,
           solid = !erasing_](Scene& scene) { paint_tiles(scene.walls, record, cell, from, to, solid); });
  return true;
}

void WallTool::grab(Ui& ui, const Pointer& pointer) {
  hold_.reset();
  if (const io::WallRecord* record = selected(ui);
      record != nullptr && record->wall.points.size() <= most_corner_handles) {
    const std::vector<Vec2>& points = record->wall.points;
    const auto gap = [&](Vec2 point) { return distance(point, pointer.at); };
    const auto nearest = std::ranges::min_element(points, {}, gap);
    // The middle of a small wall must still move all of it.
    if (nearest != points.end() && gap(*nearest) <= pointer.reach &&
        gap(*nearest) <= gap(bounds_of(record->wall).centre())) {
      hold_ = {*record, static_cast<std::size_t>(nearest - points.begin())};
      return;
    }
  }
  const bool other = ui.scene().walls.records().empty() || aims_at_cast_or_agent(ui, pointer);
  select(ui, other ? std::nullopt
                   : wall_at(ui.scene().walls, pointer.at, pointer.reach * 0.6, walls_in_view(ui)));
  const io::WallRecord* record = selected(ui);
  // A drag on a grid is meant to pan.
  if (record != nullptr && record->wall.kind != WallKind::tiles) hold_ = {*record, std::nullopt};
  if (record != nullptr && record->door && pointer.double_clicked) toggle_door(ui);
}

void WallTool::drag(Ui& ui, const Pointer& pointer) const {
  io::WallRecord moved = hold_->before;
  const Vec2 offset = pointer.at - pointer.pressed_at;
  if (hold_->corner) {
    moved.wall.points[*hold_->corner] = snapped(ui, pointer.at, pointer.reach, true);
  } else {
    shift_wall(moved.wall, snap != ImGui::GetIO().KeyShift ? in_half_cells(offset, lattice_of(ui).second)
                                                           : ui.camera.rounded(offset));
  }
  if (selected(ui) == nullptr || moved == *selected(ui)) return;
  ui.edit("Move wall", [place = *selected_, moved](Scene& scene) { put_wall(scene.walls, place, moved); });
}

bool WallTool::select_with(Ui& ui, const Pointer& pointer) {
  if (pointer.pressed) grab(ui, pointer);
  if (hold_ && pointer.dragging) drag(ui, pointer);
  const bool on_grid = !hold_ && selected(ui) != nullptr;
  if (on_grid && pointer.dragging) selected_.reset();
  const bool held = hold_.has_value();
  if (pointer.released) hold_.reset();
  return held || (on_grid && pointer.clicked);
}

bool WallTool::pointer(Ui& ui, const Pointer& pointer) {
  preview_.reset();
  cursor_.reset();
  brush_.reset();
  if (std::max(std::abs(pointer.at.x), std::abs(pointer.at.y)) > max_coordinate && !pointer.released)
    return pressed_ && mode != WallMode::select;
  pressed_ |= pointer.pressed;
  const bool taken = mode == WallMode::select  ? select_with(ui, pointer)
                     : mode == WallMode::tiles ? paint_with(ui, pointer)
                                               : draw_with(ui, pointer);
  if (pointer.released) pressed_ = false;
  return taken;
}

void WallTool::draw(const Ui& ui, Sketch& sketch) const {
  if (preview_) outline_wall(sketch, *preview_, palette::selected, 2.5);
  if (cursor_) sketch.mark(*cursor_, Mark::ring, palette::selected, 5);
  if (brush_) sketch.outline(*brush_, palette::selected, 2);
  const io::WallRecord* record = selected(ui);
  if (record == nullptr) return;
  const Wall& wall = record->wall;
  outline_wall(sketch, wall, palette::selected.faded(wall.open ? 0.35 : 1), 2);
  if (wall.kind == WallKind::tiles) sketch.outline(wall.tiles.bounds(), palette::selected.faded(0.4));
  for (std::size_t corner = 0; wall.points.size() <= most_corner_handles && corner < wall.points.size();
       ++corner) {
    sketch.mark(wall.points[corner], Mark::square, palette::canvas, 5.5);
    sketch.mark(wall.points[corner], Mark::square, palette::selected, 3.5);
    report::spot("wall corner " + std::to_string(corner), ui.camera.to_screen(wall.points[corner]));
  }
}

}  // namespace hitgrid::sandbox
