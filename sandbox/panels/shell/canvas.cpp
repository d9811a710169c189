#include "panels/shell/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/agent_layer.hpp"
#include "panels/shell/legend.hpp"
#include "render/crowd_layer.hpp"
#include "render/grid_layer.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double flight_ms = 280;
constexpr double drag_points = 3;

// With a margin, and clear of the legend.
Camera fitted(Camera camera, const Box& box) {
  const Box whole = camera.viewport;
  camera.viewport.max.y -= std::min<double>(pt(40), whole.size().y / 4);
  camera.fit(box);
  if (box.size() != Vec2{}) camera.zoom_at(camera.viewport.centre(), 0.9);
  camera.centre = camera.to_world(whole.centre());
  camera.viewport = whole;
  return camera;
}

void begin_canvas_pane(const Box& box) {
  begin_pane("canvas", box, {}, {}, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
}

void label_cursor(Sketch& sketch, Vec2 mouse, CellSize cell_size) {
  const Camera& camera = sketch.camera();
  const Vec2 at = camera.rounded(mouse);
  std::string words = fmt::format("{}, {}", exact_text(at.x), exact_text(at.y));
  report::fact("cursor", words);
  if (std::max(std::abs(at.x), std::abs(at.y)) <= max_coordinate) {
    const Cell cell = cell_of(mouse, cell_size);
    words += fmt::format("   cell {}, {}", cell.x, cell.y);
  }
  const WithFont font(Font::small);
  sketch.label({.at = camera.to_world(
                    {camera.viewport.max.x - pt(13) - text_width(words) / 2, camera.viewport.min.y + pt(17)}),
                .text = words,
                .colour = palette::dim,
                .small = true,
                .boxed = true,
                .rank = 100});
}

}  // namespace

Pointer Canvas::read_pointer(const Ui& ui) {
  const ImGuiIO& io = ImGui::GetIO();
  const auto far_from_press = [&](int button) {
    return io.MouseDragMaxDistanceSqr[button] > pt(drag_points) * pt(drag_points);
  };
  Pointer pointer{.at = ui.camera.to_world(from_im(io.MousePos)),
                  .reach = pt(9) / ui.camera.zoom,
                  .over = ImGui::IsItemHovered() || ImGui::IsItemActive() || ImGui::IsItemDeactivated()};
  if (!pointer.over) return pointer;
  pointer.pressed = ImGui::IsItemActivated() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  if (pointer.pressed) pressed_at_ = pointer.at;
  pointer.pressed_at = pressed_at_;
  pointer.dragging = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left) && far_from_press(0);
  pointer.released = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
  pointer.clicked = pointer.released && !far_from_press(0);
  pointer.double_clicked = pointer.pressed && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  pointer.right_clicked =
      ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Right) && !far_from_press(1);
  return pointer;
}

void Canvas::move_camera(Ui& ui, const Pointer& pointer, bool taken) {
  const ImGuiIO& io = ImGui::GetIO();
  const Camera before = ui.camera;
  if (pointer.over && io.MouseWheel != 0)
    ui.camera.zoom_at(from_im(io.MousePos), std::pow(1.3, io.MouseWheel));
  const bool other_button =
      ImGui::IsMouseDown(ImGuiMouseButton_Right) || ImGui::IsMouseDown(ImGuiMouseButton_Middle);
  if (ImGui::IsItemActive() && other_button) {
    ui.camera.pan(from_im(io.MouseDelta));
  } else if (pointer.dragging && !taken) {
    ui.camera.pan(from_im(io.MousePos) - ui.camera.to_screen(pointer.pressed_at));
  }
  if (ui.camera != before) requests_.destination.reset();
  if (ui.camera != before && io.MouseWheel == 0) ui.followed_agent.reset();
  const std::optional<Slot> followed =
      ui.followed_agent ? ui.scene().slot_of(*ui.followed_agent) : std::nullopt;
  if (!followed || !ui.frame().exists(*followed)) return;
  requests_.destination.reset();
  ui.camera.centre = ui.frame().agents[*followed].position;
  ui.show_map_of(ui.frame().map_of(*followed));
}

void Canvas::fly(Ui& ui) {
  if (std::exchange(fresh_, false)) {
    const std::optional<Box>& view = ui.scene().opening.view;
    if (view) ui.camera.fit(*view);
    if (!view || requests_.destination)
      ui.camera = fitted(ui.camera, requests_.destination.value_or(ui.world.bounds()));
    requests_.destination.reset();
  }
  if (!requests_.destination) {
    flight_start_.reset();
    return;
  }
  if (!flight_start_ || flight_target_ != *requests_.destination)
    flight_start_.emplace(ui.camera, Stopwatch{});
  flight_target_ = *requests_.destination;
  const Camera& from = flight_start_->first;
  const Camera to = fitted(ui.camera, flight_target_);
  const double left = std::max(0.0, 1 - flight_start_->second.ms() / flight_ms);
  const double eased = left * left * (3 - 2 * left);
  ui.camera.zoom = to.zoom * std::pow(from.zoom / to.zoom, eased);
  // Zooming in, the target must near the middle as fast as the view narrows.
  ui.camera.centre =
      to.centre + (from.centre - to.centre) * (eased * std::min(1.0, from.zoom / ui.camera.zoom));
  if (left == 0) requests_.destination.reset();
  ui.stay_awake();
}

void Canvas::show(Ui& ui, Workspace& active, const Box& box) {
  replaced_ = active.replaces_canvas(ui);
  if (replaced_) {
    begin_pane("centre", box, {}, {14, 12});
    active.centre(ui);
    ImGui::End();
    return;
  }
  ui.camera.viewport = {box.min, {std::max(box.max.x, box.min.x + 1), std::max(box.max.y, box.min.y + 1)}};
  fly(ui);
  begin_canvas_pane(box);
  ImGui::InvisibleButton("world", to_im(Vec2{std::max(1.0, box.size().x), std::max(1.0, box.size().y)}),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  report::item("world");
  const Pointer pointer = read_pointer(ui);
  if (pointer.over) ui.input.mouse = pointer.at;
  ui.hovering = pointer.over;
  const bool taken = ruler_.pointer(ui, pointer) || active.pointer(ui, pointer) ||
                     cast_tool_.pointer(ui, pointer, active.shows_casts(ui));
  move_camera(ui, pointer, taken);
  ImGui::End();
}

void Canvas::draw_labels(const Box& keep_clear) const {
  constexpr std::size_t most_labels = 400;
  std::vector<const Label*> ranked;
  for (const Label& label : sketch_.labels()) ranked.push_back(&label);
  std::sort(ranked.begin(), ranked.end(),
            [](const Label* a, const Label* b) { return a->rank != b->rank ? a->rank > b->rank : a < b; });
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const Box& viewport = sketch_.camera().viewport;
  std::vector<Box> taken{keep_clear};
  for (const Label* label : ranked) {
    if (taken.size() > most_labels) break;
    const WithFont font(label->small ? Font::small : Font::regular);
    const std::string words = elided(label->text, pt(320));
    const Vec2 half = Vec2{text_width(words), ImGui::GetTextLineHeight()} * 0.5;
    const Vec2 margin{pt(5), pt(2)};
    const Box plate{label->at - half - margin, label->at + half + margin};
    if (!viewport.contains(plate.min) || !viewport.contains(plate.max)) continue;
    if (std::any_of(taken.begin(), taken.end(), [&](const Box& other) { return other.overlaps(plate); }))
      continue;
    taken.push_back(plate);
    if (label->boxed) fill_box(list, plate, palette::canvas.faded(0.82), pt(4));
    draw_text(list, label->at - half, words, label->colour);
    if (label->rank >= 0) report::fact("label", words);
  }
}

const Sketch& Canvas::sketch(Ui& ui, const Workspaces& workspaces, Workspace& active, bool for_picture) {
  sketch_.begin(ui.camera, ui_scale());
  if (replaced_) return sketch_;
  requests_.layers.clear();
  const bool casts = active.shows_casts(ui);
  if (ui.layer("Grid", true)) draw_grid(sketch_, ui.scene().grid.cell);
  for (const auto& workspace : workspaces) workspace->draw_under(ui, sketch_, workspace.get() == &active);
  if (casts) cast_layer_.draw_under(ui, sketch_);
  {
    const Profiler::Zone zone(ui.profiler, "agents");
    draw_trails(ui, sketch_);
    draw_crowd(sketch_, ui.world, ui.teams);
  }
  if (casts) cast_layer_.draw_over(ui, sketch_);
  for (const auto& workspace : workspaces) workspace->draw_over(ui, sketch_, workspace.get() == &active);
  add_teams_to_legend(ui, sketch_);
  cast_tool_.draw(ui, sketch_, casts);
  ruler_.draw(sketch_);
  draw_scale_bar(sketch_);
  if (ui.hovering && !for_picture) label_cursor(sketch_, ui.input.mouse, ui.scene().grid.cell);
  // As a part of the canvas's pane, the legend can never rise above a dialog.
  begin_canvas_pane(ui.camera.viewport);
  const Box legend = show_legend(ui, requests_, sketch_.legend(), ui.camera.viewport);
  ImGui::End();
  draw_labels(legend);
  return sketch_;
}

}  // namespace hitgrid::sandbox
