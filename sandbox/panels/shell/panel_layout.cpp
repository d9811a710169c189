#include "panels/shell/panel_layout.hpp"

#include <algorithm>
#include <cmath>

#include "panels/kit/report.hpp"

namespace hitgrid::sandbox {
namespace {

// In points.
constexpr double bar_height = 34;
constexpr double splitter_width = 5;
constexpr double least_panel_width = 160;
constexpr double least_drawer_height = 100;
constexpr double wide_list_width = 240;
constexpr double usual_drawer_height = 188;
constexpr double usual_caption_height = 32;

enum class Side { left, right, top, bottom };

double Vec2::* axis_of(Side side) { return side == Side::left || side == Side::right ? &Vec2::x : &Vec2::y; }
bool is_low(Side side) { return side == Side::left || side == Side::top; }

Box take_strip(Box& room, Side side, double size) {
  const auto axis = axis_of(side);
  Box strip = room;
  if (is_low(side)) {
    strip.max.*axis = room.min.*axis += std::round(size);
  } else {
    strip.min.*axis = room.max.*axis -= std::round(size);
  }
  return strip;
}

Box take_bar(Box& room, Side side) {
  const Box bar = take_strip(room, side, pt(bar_height));
  fill_box(*ImGui::GetBackgroundDrawList(), take_strip(room, side, 1), palette::border);
  return bar;
}

// Dragging resizes the panel, and past half of its least size collapses it. A double click does that too.
void splitter(const char* name, const Box& box, Side side, double edge, double least, double& points,
              bool& open) {
  const auto axis = axis_of(side);
  begin_pane(name, box, palette::panel, {},
             ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::InvisibleButton(name, to_im(Vec2{std::max(1.0, box.size().x), std::max(1.0, box.size().y)}));
  report::item(name);
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (lit) ImGui::SetMouseCursor(axis == &Vec2::x ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, pt(2))) {
    const double wanted =
        (from_im(ImGui::GetIO().MousePos).*axis - edge) * (is_low(side) ? 1 : -1) / ui_scale() +
        splitter_width / 2;
    open = wanted >= least / 2;
    if (open) points = std::round(std::max(wanted, least));
  } else if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    open = !open;
  }
  tooltip(open ? "Drag to resize, or double-click to collapse" : "Drag or double-click to open the panel");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  Box inner = box;
  fill_box(list, take_strip(inner, side, box.size().*axis - 1), lit ? palette::accent.faded(0.5) : Colour{});
  fill_box(list, inner, palette::border);
  Vec2 half_grip{pt(12), pt(12)};
  half_grip.*axis = pt(1);
  fill_box(list, {box.centre() - half_grip, box.centre() + half_grip}, palette::dim.faded(open ? 0.4 : 0.9),
           pt(1));
  ImGui::End();
}

std::optional<Box> take_panel(Box& room, Side side, const char* name, double& points, bool& open) {
  const auto axis = axis_of(side);
  const double least = axis == &Vec2::x ? least_panel_width : least_drawer_height;
  const double most = room.size().*axis * (axis == &Vec2::x ? 0.5 : 0.75);
  const double edge = is_low(side) ? room.min.*axis : room.max.*axis;
  std::optional<Box> panel;
  if (open)
    panel = take_strip(room, side, std::min<double>(pt(std::max(points, least) - splitter_width), most));
  splitter(name, take_strip(room, side, pt(splitter_width)), side, edge, least, points, open);
  return panel;
}

std::optional<Box> take_drawer(Box& room, Settings& settings, bool has_canvas) {
  const Vec2 window = from_im(ImGui::GetIO().DisplaySize);
  const double width = std::max(1.0, room.size().x - pt(settings.list_open ? settings.list_width : 0));
  const double spare = (room.size().y - window.x * window.y / 2 / width) / ui_scale() - usual_caption_height;
  const bool was_open = settings.drawer_open.value_or(!has_canvas || spare >= usual_drawer_height);
  const double old_height = settings.drawer_height > 0
                                ? settings.drawer_height
                                : std::clamp(spare, usual_drawer_height, usual_drawer_height + 60);
  bool open = was_open;
  double height = old_height;
  const std::optional<Box> drawer = take_panel(room, Side::bottom, "splitter of the drawer", height, open);
  if (open != was_open) settings.drawer_open = open;
  if (height != old_height) settings.drawer_height = height;
  return drawer;
}

}  // namespace

PanelLayout lay_out_panels(Settings& settings, bool has_canvas, bool wide_list) {
  PanelLayout layout;
  Box room{{}, from_im(ImGui::GetIO().DisplaySize)};
  layout.top_bar = take_bar(room, Side::top);
  layout.time_strip = take_bar(room, Side::bottom);
  layout.inspector = take_panel(room, Side::right, "splitter of the inspector", settings.inspector_width,
                                settings.inspector_open);
  layout.drawer = take_drawer(room, settings, has_canvas);
  const double old_width =
      wide_list && settings.list_width == Settings().list_width ? wide_list_width : settings.list_width;
  double width = old_width;
  layout.list = take_panel(room, Side::left, "splitter of the list", width, settings.list_open);
  if (width != old_width) settings.list_width = width;
  layout.centre = room;
  return layout;
}

}  // namespace hitgrid::sandbox
