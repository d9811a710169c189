#include "panels/stencils/stencil_canvas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "panels/kit/report.hpp"

namespace hitgrid::sandbox {
namespace {

struct ToolInfo {
  const char* name;
  const char* key;
  const char* help;
};

constexpr std::array<ToolInfo, 3> tools{{
    {"Paint", "P", "Click or drag to add cells. The right button erases."},
    {"Erase", "E", "Click or drag to take cells away."},
    {"Anchor", "A", "Click the cell in which the caster should stand."},
}};

// On screen, for the longer side of a cell.
constexpr double least_cell_points = 0.2;
constexpr double most_cell_points = 160;
constexpr double most_fitted_cell_points = 44;

void report_cells(const StencilView& view) {
  constexpr int reach = 6;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      report::spot(fmt::format("cell {} {}", x, y), view.on_screen({x, y}, {x, y}).centre());
    }
  }
}

}  // namespace

void StencilCanvas::add_actions(std::vector<Action>& actions, bool enabled) {
  for (std::size_t index = 0; index < tools.size(); ++index) {
    const auto tool = static_cast<Tool>(index);
    actions.push_back({"Edit/Stencil", fmt::format("{} tool", tools[index].name), tools[index].key,
                       [this, tool] { tool_ = tool; }, enabled, tool_ == tool});
  }
  actions.push_back({"Edit/Stencil", "Fit the stencil in view", "F", [this] { refit(); }, enabled});
}

void StencilCanvas::toolbar() {
  for (std::size_t index = 0; index < tools.size(); ++index) {
    if (tab_button(tools[index].name, tool_ == static_cast<Tool>(index))) tool_ = static_cast<Tool>(index);
    tooltip(fmt::format("{} ({})", tools[index].help, tools[index].key));
    ImGui::SameLine(0, pt(2));
  }
  ImGui::SameLine(0, pt(14));
  if (tab_button("Mirror", mirrors_)) mirrors_ = !mirrors_;
  tooltip("Paint both sides of the facing at once. It works for facings that are multiples of 45°.");
  ImGui::SameLine(0, pt(2));
  if (tab_button("Errors", shows_errors_)) shows_errors_ = !shows_errors_;
  tooltip(
      "How likely each spot is to be missed (amber) or wrongly hit (pink), wherever the caster stands in its "
      "cell");
  ImGui::SameLine(0, pt(14));
  if (icon_button(Icon::fit, "Fit the stencil")) refit();
}

void StencilCanvas::steer(const Ui& ui, const StudioState& studio, const Box& area) {
  const CellSize cell = ui.scene().grid.cell;
  const double side = std::max(cell.width, cell.height);
  const Drawing& drawing = drawing_at(*studio.entry(ui)->stencil, studio.facing);
  const Box extent = extent_of(drawing, studio.design()->true_shape, cell);
  const Fitted wanted{studio.entry(ui)->name, studio.facing, cell, area};
  const Box view = camera_.visible();
  // Never while a button is down: the cells would slide under the brush.
  const bool outgrown =
      !steered_ && !ImGui::IsItemActive() && !(view.contains(extent.min) && view.contains(extent.max));
  camera_.viewport = area;
  camera_.y_down = ui.camera.y_down;
  const ImGuiIO& io = ImGui::GetIO();
  const auto zoom_within = [&](double zoom, double most_points) {
    return std::clamp(zoom, pt(least_cell_points) / side, pt(most_points) / side);
  };
  if (fitted_ != wanted || outgrown) {
    fitted_ = wanted;
    steered_ = false;
    camera_.fit(extent.grown(std::max(2 * side, 0.04 * length(extent.size()))));
    camera_.zoom = zoom_within(camera_.zoom, most_fitted_cell_points);
  }
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    const double zoom = zoom_within(camera_.zoom * std::pow(1.3, io.MouseWheel), most_cell_points);
    camera_.zoom_at(from_im(io.MousePos), zoom / camera_.zoom);
    steered_ = true;
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Middle)) {
    camera_.pan(from_im(io.MouseDelta));
    steered_ = true;
  }
}

BrushStroke StencilCanvas::stroke(const StudioState& studio, Cell from, Cell to, bool erases) const {
  return {from, to, erases, mirrors_ && tool_ != Tool::anchor ? std::optional(studio.facing) : std::nullopt};
}

void StencilCanvas::use_tool(Ui& ui, const StudioState& studio, Cell under_mouse) {
  const bool left = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const bool right = ImGui::IsMouseDown(ImGuiMouseButton_Right);
  if (!ImGui::IsItemActive() || !(left || right)) {
    brush_at_.reset();
    return;
  }
  const CellSet& cells = studio.entry(ui)->stencil->at(studio.facing);
  if (tool_ == Tool::anchor && left) {
    if (!ImGui::IsItemActivated()) return;
    studio.redesign(ui, "Move the anchor", [&](StencilDesign& design) {
      design.redraw(studio.facing, anchored_at(cells, under_mouse));
      // The drawing stays where it is on screen, and the caster moves.
      camera_.centre = camera_.centre - box_of(under_mouse, ui.scene().grid.cell).min;
    });
    return;
  }
  if (brush_at_ == under_mouse) return;
  const BrushStroke move =
      stroke(studio, brush_at_.value_or(under_mouse), under_mouse, right || tool_ == Tool::erase);
  brush_at_ = under_mouse;
  studio.redesign(ui, move.erases ? "Erase cells" : "Paint cells",
                  [&](StencilDesign& design) { design.redraw(studio.facing, brushed(cells, move)); });
}

void StencilCanvas::draw(Ui& ui, const StudioState& studio, std::optional<Cell> under_mouse) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const CellSize cell = ui.scene().grid.cell;
  const CellSet& cells = studio.entry(ui)->stencil->at(studio.facing);
  const std::optional<Shape>& shape = studio.design()->true_shape;
  const bool errors = shows_errors_ && shape;
  const StencilView view(camera_, cell);
  view.cells(cells, palette::stencil.faded(errors ? 0.3 : 0.62));
  if (errors && !heat_.ask({*studio.subject(), studio.facing, false, 96})) ui.stay_awake();
  if (errors && heat_.answer()) view.errors(*heat_.answer());
  view.grid();
  if (shape) view.true_shape(*shape, studio.facing, 2);
  view.caster(studio.facing, std::clamp(cell.height * camera_.zoom / ui_scale() * 0.55, 8.0, 24.0));
  if (under_mouse) {
    const Colour colour = tool_ == Tool::anchor  ? palette::selected
                          : tool_ == Tool::erase ? palette::error
                                                 : palette::text;
    for (const Cell at : stroke(studio, *under_mouse, *under_mouse, false).cells()) {
      stroke_box(list, view.on_screen(at, at), colour.faded(0.8), 0, pt(1.5));
    }
  }
  stroke_box(list, camera_.viewport, palette::border, pt(4));
  report::fact("stencil cells", std::to_string(cells.size()));
  report::fact("stencil box",
               fmt::format("{} {} {} {}", cells.min().x, cells.min().y, cells.max().x, cells.max().y));
  if (report::enabled()) report_cells(view);
}

void StencilCanvas::show(Ui& ui, const StudioState& studio) {
  toolbar();
  const double toolbar_end = ImGui::GetItemRectMax().x;
  const double toolbar_level = ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y;
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
  const Vec2 room = from_im(ImGui::GetContentRegionAvail());
  const Box area{corner, corner + Vec2{std::max(room.x, 1.0), std::max(room.y, 1.0)}};
  ImGui::InvisibleButton("stencil canvas", to_im(area.size()),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  report::item("stencil canvas");
  steer(ui, studio, area);
  // A stroke that leaves the stencil canvas runs along its edge.
  const Vec2 mouse = from_im(ImGui::GetIO().MousePos);
  const Vec2 held{std::clamp(mouse.x, area.min.x, area.max.x), std::clamp(mouse.y, area.min.y, area.max.y)};
  const Cell under_mouse = cell_of(camera_.to_world(held), ui.scene().grid.cell);
  const bool over = ImGui::IsItemHovered();
  draw(ui, studio, over ? std::optional(under_mouse) : std::nullopt);
  use_tool(ui, studio, under_mouse);

  const std::string where = (over ? fmt::format("dx {}, dy {}     ", under_mouse.x, under_mouse.y) : "") +
                            "Facing " + facing_text(studio.facing);
  const double start = area.max.x - text_width(where);
  if (start > toolbar_end)
    draw_text(*ImGui::GetWindowDrawList(), {start, toolbar_level}, where, palette::dim);
}

}  // namespace hitgrid::sandbox
