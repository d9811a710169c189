#include "panels/stencils/paint_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/stencils/shape_fitting.hpp"
#include "editing/stencil_edits.hpp"
#include "panels/kit/charts.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_layer.hpp"
#include "panels/shared/size_fields.hpp"
#include "panels/stencils/assessment_panels.hpp"
#include "panels/stencils/stencil_files.hpp"

namespace hitgrid::sandbox {
namespace {

// The kinds that a stencil can stand for.
std::vector<ShapeKind> true_kinds() {
  std::vector<ShapeKind> kinds;
  for (const ShapeInfo& info : shapes()) {
    if (info.flat && info.kind != ShapeKind::target && info.kind != ShapeKind::stencil)
      kinds.push_back(info.kind);
  }
  return kinds;
}

void add_bake(Ui& ui, StudioState& studio, const std::string& name, Shape shape) {
  if (shape.kind == ShapeKind::target) shape.kind = ShapeKind::circle;
  studio.add_stencil(ui, name, StencilDesign::of(bake(shape, ui.scene().grid), shape));
}

// The ways to start a stencil, for the menu and for the button alike.
std::vector<Action> ways_to_start(Ui& ui, StudioState& studio) {
  const std::string menu = "Edit/New stencil";
  std::vector<Action> ways{{menu, "Blank stencil", "", [&] { studio.add_stencil(ui, "stencil", {}); }}};
  for (const io::NamedStencil& preset : io::preset_stencils().entries) {
    ways.push_back({menu, "Preset: " + preset.name, "", [&ui, &studio, &preset] {
                      StencilDesign design = StencilDesign::of(*preset.stencil);
                      design.true_shape = fit_shape(design.drawings.front(), ui.scene().grid.cell);
                      studio.add_stencil(ui, "my_" + preset.name, design);
                    }});
  }
  for (const ShapeKind kind : true_kinds()) {
    const std::string name(info_of(kind).name);
    ways.push_back({menu, "Bake a " + name, "", [&ui, &studio, name, kind] {
                      add_bake(ui, studio, name, default_shape(kind, ui.scene().grid.cell));
                    }});
  }
  const SceneCast* cast = ui.selected_cast();
  if (cast != nullptr && cast->cast.shape.kind != ShapeKind::stencil) {
    ways.push_back({menu, "Bake the selected cast", "",
                    [&ui, &studio, name = title_of(*cast), shape = cast->cast.shape] {
                      add_bake(ui, studio, name, shape);
                    }});
  }
  const io::NamedStencil* entry = studio.entry(ui);
  if (entry != nullptr && entry->stencil) {
    ways.push_back({menu, "Copy of this stencil", "", [&ui, &studio, name = entry->name] {
                      if (const auto design = design_named(ui.scene().stencils, name))
                        studio.add_stencil(ui, name, *design);
                    }});
  }
  return ways;
}

void new_button(Ui& ui, StudioState& studio, const char* label, float width) {
  if (button(label, true, width)) ImGui::OpenPopup("new");
  report::item("New stencil");
  if (!begin_popup("new")) return;
  ImGui::Dummy({pt(170), 0});
  int row = 0;
  for (const Action& way : ways_to_start(ui, studio)) {
    if (list_row(row++, way.label, false)) ui.later(way.run);
  }
  ImGui::EndPopup();
}

void delete_stencil(Ui& ui, const StudioState& studio) {
  if (studio.entry(ui) == nullptr) return;
  ui.edit("Delete stencil", [name = studio.entry(ui)->name](Scene& scene) { remove_stencil(scene, name); });
}

void cast_stencil(Ui& ui, StudioState& studio) {
  const io::NamedStencil* entry = studio.entry(ui);
  if (entry == nullptr || !entry->stencil) return;
  StudioState::show_cast(
      ui,
      [&](const SceneCast& cast) {
        return cast.cast.shape.kind == ShapeKind::stencil && cast.stencil == entry->name;
      },
      [&](const Scene& /*scene*/, SceneCast& cast) {
        cast = {.name = entry->name,
                .cast = {.shape = Shape::stencil(), .facing = studio.facing},
                .stencil = entry->name};
      });
  studio.page = StudioPage::crowd;
}

void true_shape_fields(Ui& ui, const StudioState& studio) {
  const Drawing& drawing = drawing_at(*studio.entry(ui)->stencil, studio.facing);
  const BakeOptions& grid = ui.scene().grid;
  std::optional<Shape> shape = studio.design()->true_shape;
  const std::vector<ShapeKind> kinds = true_kinds();
  std::vector<std::string> names{"none"};
  for (const ShapeKind kind : kinds) names.emplace_back(info_of(kind).name);
  std::size_t chosen = shape ? 1 + (std::ranges::find(kinds, shape->kind) - kinds.begin()) : 0;
  if (choice_field("Shape", chosen, names)) {
    shape = chosen > 0 ? std::optional(fit_shape(drawing, grid.cell, kinds.at(chosen - 1))) : std::nullopt;
  }
  if (shape) size_fields(ui, *shape, round_up(grid.cell.width / 20));
  const float width = shared_width(2);
  if (button("Fit to the cells", !drawing.cells.empty(), width)) shape = fit_shape(drawing, grid.cell);
  tooltip("Guess the shape that these cells stand for");
  if (shape != studio.design()->true_shape) {
    studio.redesign(ui, "Change the true shape", [&](StencilDesign& design) { design.true_shape = shape; });
  }
  ImGui::SameLine();
  if (button("Bake the shape", shape.has_value(), width)) {
    studio.redesign(ui, "Bake the shape",
                    [&](StencilDesign& design) { design = StencilDesign::of(bake(*shape, grid), shape); });
  }
  tooltip("Replace the cells by the shape's bake, with the top bar's cell and facings and the bake rule");
}

void facing_fields(Ui& ui, const StudioState& studio) {
  const std::size_t count = studio.entry(ui)->stencil->facings().size();
  if (begin_choice("Count", counted(count, "facing"))) {
    for (const int option : {4, 8, 16, 32}) {
      if (!list_row(option, counted(option, "facing"), static_cast<std::size_t>(option) == count)) continue;
      studio.redesign(ui, "Change the facings",
                      [&](StencilDesign& design) { design.set_facing_count(option, ui.scene().grid.cell); });
    }
    ImGui::EndCombo();
  }
  if (!studio.design()->quarter_turns) {
    hint("Each facing has a drawing of its own.");
    return;
  }
  bool linked = studio.design()->linked_to(studio.facing).size() == 4;
  if (check_field("Its quarter turns follow", linked)) {
    studio.redesign(ui, "Link the facings", [&](StencilDesign& design) {
      linked ? design.link(studio.facing) : design.unlink(studio.facing);
    });
  }
  tooltip("Whether painting this facing also paints the three at right angles to it");
}

}  // namespace

void stencil_list(Ui& ui, StudioState& studio, double height) {
  const float width = shared_width(2);
  new_button(ui, studio, (icon(Icon::add) + "  New").c_str(), width);
  ImGui::SameLine();
  if (button("Delete", studio.entry(ui) != nullptr, width)) delete_stencil(ui, studio);
  const std::vector<io::NamedStencil>& entries = ui.scene().stencils.library.entries;
  report::fact("stencils", std::to_string(entries.size()));
  begin_child("stencils", {0, std::max<double>(height - ImGui::GetFrameHeightWithSpacing(), pt(40))});
  if (entries.empty()) hint("This scene has no stencils of its own.");
  visible_rows(entries.size(), [&](std::size_t index) {
    const io::NamedStencil& entry = entries[index];
    const StencilSummary* summary = studio.summary(index);
    const bool fair = entry.stencil && (summary == nullptr || summary->fair);
    std::string note = !entry.stencil ? "faulty"
                       : fair         ? counted(entry.stencil->at(90).size(), "cell")
                                      : "unfair";
    if (entry.stencil && summary != nullptr && summary->error)
      note = fmt::format("{}{} off", fair ? "" : "unfair, ", percent_text(*summary->error));
    report::fact("row of " + entry.name, note);
    if (list_row(static_cast<int>(index), entry.name, index == studio.stencil, note,
                 fair ? palette::dim : palette::error)) {
      ui.later([&studio, index] { studio.stencil = index; });
    }
  });
  ImGui::EndChild();
}

void stencil_inspector(Ui& ui, StudioState& studio) {
  const io::NamedStencil* entry = studio.entry(ui);
  section(entry != nullptr ? entry->name : "No stencil");
  if (studio.design() == nullptr) {
    hint("A stencil's fidelity and fairness show here as you paint it.");
    return;
  }
  report::fact("stencil", entry->name);
  assessment_rows(studio);
  ImGui::Spacing();
  if (primary_button("Cast it in the crowd", true, -1)) ui.later([&] { cast_stencil(ui, studio); });
  ImGui::PushID(static_cast<int>(studio.stencil));
  if (std::string name = entry->name; text_field("Name", name)) {
    ui.edit("Rename stencil",
            [from = entry->name, name](Scene& scene) { rename_stencil(scene, from, name); });
  }
  section("True shape");
  true_shape_fields(ui, studio);
  section("Facings");
  facing_fields(ui, studio);
  ImGui::PopID();
}

void empty_stencil_canvas(Ui& ui, StudioState& studio) {
  const Vec2 room = from_im(ImGui::GetContentRegionAvail());
  const double width = std::min<double>(pt(420), room.x);
  ImGui::SetCursorPos(to_im(from_im(ImGui::GetCursorPos()) + Vec2{(room.x - width) / 2, room.y * 0.25}));
  begin_child("empty", {width, 0});
  const io::NamedStencil* entry = studio.entry(ui);
  section(entry != nullptr ? "This table could not be read" : "Paint the cells that a skill hits");
  if (entry != nullptr) {
    paragraph(entry->fault, palette::error);
    report::fact("stencil fault", entry->fault);
  }
  paragraph(entry != nullptr
                ? "Mend it in its file, and import that again."
                : "Start from a blank sheet, a preset or a baked shape, or import Lua matrices, a cell "
                  "list or rows of digits.",
            palette::dim);
  ImGui::Spacing();
  const float half = shared_width(2);
  new_button(ui, studio, "Start a stencil", half);
  ImGui::SameLine();
  if (button("Import…", true, half)) ask_for_stencils(ui, studio);
  ImGui::EndChild();
}

void add_stencil_actions(Ui& ui, StudioState& studio, std::vector<Action>& actions, bool painting) {
  for (Action& way : ways_to_start(ui, studio)) actions.push_back(std::move(way));
  const bool usable = painting && studio.design() != nullptr;
  actions.push_back(
      {"Edit/Stencil", "Cast the stencil in the crowd", "T", [&] { cast_stencil(ui, studio); }, usable});
  for (const int way : {1, -1}) {
    const auto turn = [&ui, &studio, way] {
      if (studio.entry(ui) == nullptr || !studio.entry(ui)->stencil) return;
      const Stencil& stencil = *studio.entry(ui)->stencil;
      const std::ptrdiff_t count = std::ssize(stencil.facings());
      const std::ptrdiff_t number = &drawing_at(stencil, studio.facing) - stencil.facings().data();
      studio.facing = stencil.facings()[(number + way + count) % count].facing;
    };
    actions.push_back({"Edit/Stencil", way > 0 ? "Next facing" : "Previous facing",
                       way > 0 ? "Right" : "Left", turn, usable, false, true});
  }
  const auto clear = [&] {
    studio.redesign(ui, "Clear the facing", [&](StencilDesign& design) { design.redraw(studio.facing, {}); });
  };
  actions.push_back({"Edit/Stencil", "Clear this facing", "", clear, usable});
  actions.push_back({"Edit/Stencil", "Delete the stencil", "", [&] { delete_stencil(ui, studio); },
                     painting && studio.entry(ui) != nullptr});
}

}  // namespace hitgrid::sandbox
