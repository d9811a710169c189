#include "panels/casts/agent_inspector.hpp"

#include <fmt/format.h>

#include <utility>

#include <algorithm>
#include "analysis/log/log_words.hpp"
#include "editing/agent_edits.hpp"
#include "editing/group_edits.hpp"
#include "panels/fight/group_tool.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_inspector.hpp"
#include "panels/shared/cast_layer.hpp"
#include "panels/shared/cast_list.hpp"
#include "panels/shared/height_fields.hpp"
#include "panels/shared/layer_fields.hpp"
#include "panels/walls/side_view.hpp"
#include "render/outlines.hpp"

namespace hitgrid::sandbox {
namespace {

const std::vector<std::string> nudge_names{"a pixel", "1", "0.1", "0.001", "1e-5", "1e-6", "1e-7"};

bool is_placed_by_scene(const Ui& ui) { return *ui.agent < ui.scene().agent_count(); }

void put_selected(Ui& ui, const char* label, const Agent& agent) {
  ui.edit(label, [slot = *ui.agent, from = ui.selected_agent()->position, agent](Scene& scene) {
    change_agent(scene, slot, from, agent);
  });
}

void verdict_card(bool hit, const std::string& reason) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec2 corner = from_im(ImGui::GetCursorScreenPos());
  const double width = ImGui::GetContentRegionAvail().x;
  const double height =
      ImGui::CalcTextSize(reason.c_str(), nullptr, false, static_cast<float>(width) - pt(10)).y + pt(10);
  const Colour colour = hit ? palette::both : palette::dim;
  fill_box(list, {corner, corner + Vec2{width, height}}, colour.faded(0.13), pt(3));
  fill_box(list, {corner, corner + Vec2{pt(3), height}}, colour);
  ImGui::SetCursorScreenPos(to_im(corner + Vec2{pt(10), pt(5)}));
  paragraph(reason);
  ImGui::SetCursorScreenPos(to_im(corner));
  ImGui::Dummy(to_im(Vec2{width, height}));
}

void use_verdict(Ui& ui) {
  for (const CastUse& use : ui.frame().uses) {
    const auto hit = std::ranges::find(use.hits, *ui.agent, &TimedHit::slot);
    if (use.live.index == ui.cast && hit != use.hits.end())
      verdict_card(true, fmt::format("hit at {:.3f} s", ui.world.timeline().time_of(hit->step)));
  }
  if (has_flight(ui.selected_cast()->cast)) return hint("Play on to see whether the shot touches it.");
  hint("That cast does not hit in this step.");
  if (button("Go to its landing")) go_to_landing(ui, *ui.cast);
}

}  // namespace

void delete_selected_agent(Ui& ui) {
  if (ui.selected_agent() == nullptr) return;
  ui.edit("Delete agent", [slot = *ui.agent](Scene& scene) { remove_agent(scene, slot); });
  ui.later([&ui] { ui.agent.reset(); });
}

void AgentInspector::update(const Ui& ui) {
  const decltype(asked_) question{ui.world.revision(), ui.cast, ui.agent};
  if (std::exchange(asked_, question) == question) return;
  inspection_.reset();
  const LiveCast* live = ui.selected_live_cast();
  if (live != nullptr && ui.agent && can_inspect(ui.world, *live, *ui.agent))
    inspection_ = inspect_agent(ui.world, *live, *ui.agent);
}

void AgentInspector::show_verdict(const Ui& ui) const {
  const Explanation& why = inspection_->why;
  verdict_card(why.hit, why.reason);
  report::fact("reason", why.reason);
  const bool spared = is_spared(ui.scene(), *ui.selected_live_cast(), *ui.agent);
  if (why.routine_hit != why.hit || spared) {
    const Colour colour = spared ? palette::both : why.hit ? palette::missed : palette::extra;
    swatch(why.hit || spared ? Mark::ring : Mark::cross, colour);
    ImGui::SameLine();
    paragraph(why.routine_reason, colour);
    report::fact("reason of B", why.routine_reason);
  }
  if (const Agent* met = inspection_->meeting ? &inspection_->meeting->agent : ui.selected_agent())
    side_view(ui.selected_live_cast()->cast, *met);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{pt(6), pt(3)});
  if (why.gap) value_row("Gap", gap_text(*why.gap, 7));
  tooltip("The distance to the shape less the body. It is a hit up to 1e-6, and negative inside.");
  value_row("Distance", number_text(why.distance));
  const char* side = why.bearing > 0 ? "left" : "right";
  value_row("Bearing", why.bearing == 0
                           ? "dead ahead"
                           : fmt::format("{}° to the {}", number_text(std::abs(why.bearing)), side));
  value_row("Cell offset", fmt::format("{}, {}", why.cell_offset.x, why.cell_offset.y));
  ImGui::PopStyleVar();
  show_algorithms(ui);
}

void AgentInspector::show_algorithms(const Ui& ui) const {
  const WithFont font(Font::small);
  ImGui::Spacing();
  const auto& answers = inspection_->answers;
  // Two columns only where every name fits, as "exact with bresenham" does not.
  const double half = ImGui::GetContentRegionAvail().x / 2 - pt(42);
  const bool narrow =
      std::ranges::all_of(answers, [&](const auto& entry) { return text_width(entry.first) <= half; });
  const std::size_t columns = narrow ? 2 : 1;
  if (!ImGui::BeginTable("verdicts", static_cast<int>(columns),
                         ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_BordersInnerV))
    return;
  const std::size_t rows = (answers.size() + columns - 1) / columns;
  for (std::size_t cell = 0; cell < columns * rows; ++cell) {
    ImGui::TableNextColumn();
    const std::size_t index = cell / columns + cell % columns * rows;
    if (index >= answers.size()) continue;
    const auto& [name, verdict] = answers[index];
    const bool spared =
        name == recorded_answers && is_spared(ui.scene(), *ui.selected_live_cast(), *ui.agent);
    const char* word = !verdict.refusal.empty() ? "none" : verdict.hit ? "hit" : spared ? "–" : "miss";
    const bool compared = name == ui.scene().side_name(&Scene::a) ||
                          (!ui.scene().b_off && name == ui.scene().side_name(&Scene::b));
    text(elided(name, ImGui::GetContentRegionAvail().x - pt(36)), compared ? palette::text : palette::dim);
    tooltip(verdict.refusal.empty() ? name : verdict.refusal);
    ImGui::SameLine();
    const Colour wrong = verdict.hit ? palette::extra : palette::missed;
    right_text(word, verdict.hit != inspection_->why.hit && !spared ? wrong
                     : verdict.hit                                  ? palette::both
                                                                    : palette::dim);
    report::fact("verdict " + name, word);
  }
  ImGui::EndTable();
}

void AgentInspector::show_place(Ui& ui) const {
  Agent agent = *ui.selected_agent();
  const Slot slot = *ui.agent;
  ImGui::PushID(static_cast<int>(slot));
  ImGui::BeginDisabled(!is_placed_by_scene(ui));
  bool moved = number_field("Agent x", agent.position.x, ui.camera.fine_step());
  moved |= number_field("Agent y", agent.position.y, ui.camera.fine_step());
  if (moved) put_selected(ui, "Change agent", agent);
  ImGui::EndDisabled();
  ImGui::PopID();
  const float width = shared_width(2);
  if (button("Zoom to the gap", has_gap(), width)) zoom_to_gap(ui);
  ImGui::SameLine();
  if (button("Let it go", ui.scene().pinned.contains(slot), width)) {
    ui.edit("Let the agent go", [slot](Scene& scene) { scene.pinned.erase(slot); });
  }
  tooltip("An agent that you move stays where you put it. This sends it back to its own course.");
}

void AgentInspector::show_properties(Ui& ui) {
  Agent agent = *ui.selected_agent();
  const Slot slot = *ui.agent;
  ImGui::PushID(static_cast<int>(slot));
  ImGui::BeginDisabled(!is_placed_by_scene(ui));
  bool changed = number_field("Body", agent.body, ui.camera.fine_step(), 0);
  changed |= agent_height_fields(ui, agent);
  std::int64_t layers = agent.layers;
  changed |= whole_field("Layers", layers, 0, all_layers);
  agent.layers = static_cast<std::uint32_t>(layers);
  changed |= layer_checkboxes(ui, "Layers", agent.layers);
  if (changed) put_selected(ui, "Change agent", agent);
  choice_field("Arrow keys", nudge_choice_, nudge_names);
  tooltip("How far the arrow keys nudge this agent");
  ImGui::EndDisabled();
  ImGui::PopID();
  if (const io::MapName map = ui.frame().map_of(slot); !map.blank()) value_row("Its map", map.text());

  bool watched = ui.playback.pause_on_hit_of == slot;
  if (check_field("Pause when it is hit", watched))
    ui.playback.pause_on_hit_of = watched ? ui.agent : std::nullopt;
}

void AgentInspector::show(Ui& ui, bool introduced) {
  update(ui);
  const SceneCast* cast = ui.selected_cast();
  const std::string id = io::to_text(ui.scene().id_of(*ui.agent));
  if (!introduced) {
    section(cast != nullptr ? fmt::format("Agent {} and {}", id, title_of(*cast)) : "Agent " + id);
  } else if (cast != nullptr) {
    section(cast_words(ui.scene(), *cast));
  }
  if (inspection_) {
    show_verdict(ui);
  } else if (ui.selected_agent() == nullptr) {
    const LiveCast* live = ui.selected_live_cast();
    verdict_card(false, live != nullptr && live->hit_by_b(*ui.agent)
                            ? "hit by your answers, though it is not there at this time"
                            : "It is not there at this time.");
  } else if (cast != nullptr && cast->schedule) {
    use_verdict(ui);
  } else {
    hint(cast != nullptr ? "That cast is not cast in this step."
                         : "Select a cast to see whether it hits this agent.");
  }
  if (ui.selected_agent() == nullptr) return;
  ImGui::Spacing();
  show_place(ui);
  group_fields(ui);
  // Both places come before the rest, so that either can be changed with the verdict in view.
  if (cast != nullptr) {
    cast_place(ui);
  }
  if (cast != nullptr || ui.scene().fight.group_of(*ui.agent))
    section("More of " + agent_name(ui.scene(), *ui.agent));
  show_properties(ui);
}

void AgentInspector::draw_meeting(const Ui& ui, Sketch& sketch) const {
  const Touch& met = *inspection_->meeting;
  if (const Agent* now = ui.selected_agent())
    sketch.dashes(now->position, met.agent.position, palette::selected.faded(0.6));
  draw_circle(sketch, met.centre, ui.selected_live_cast()->cast.shape.radius, palette::outline,
              palette::outline.faded(0.3));
  draw_circle(sketch, met.agent.position, met.agent.body, palette::selected, palette::selected.faded(0.15));
  sketch.mark(met.agent.position, Mark::disc, palette::selected, 2.5);
  sketch.label({.at = met.agent.position,
                .text = fmt::format("after {:.3g} s", met.time),
                .colour = palette::selected,
                .nudge = {0, -26},
                .small = true,
                .boxed = true,
                .rank = 49});
}

void AgentInspector::draw(const Ui& ui, Sketch& sketch) const {
  if (!inspection_ || !ui.shows_cast(*ui.selected_live_cast())) return;
  const Agent* agent = inspection_->meeting ? &inspection_->meeting->agent : ui.selected_agent();
  if (agent == nullptr) return;
  if (inspection_->meeting) {
    draw_meeting(ui, sketch);
  } else {
    sketch.dashes(inspection_->why.pose.origin, agent->position, palette::selected.faded(0.35));
  }
  // The gap says nothing about a miss by a wall or by height.
  const Cast& cast = ui.selected_live_cast()->cast;
  const bool other_cause =
      !ui.scene().walls.records().empty() || !passes_height(cast, agent->elevation, agent->height);
  if (!has_gap() || (other_cause && !inspection_->why.hit && *inspection_->why.gap <= tolerance)) return;
  const auto [from, nearest] = *inspection_->gap_line;
  report::fact("gap line", exact_text(distance(from, nearest)));
  sketch.line(from, nearest, palette::selected, 2);
  sketch.mark(nearest, Mark::disc, palette::selected, 3);
  const bool rim_in_view = sketch.camera().visible().contains(from);
  sketch.label({.at = rim_in_view ? from : nearest,
                .text = "gap " + gap_text(*inspection_->why.gap, 3),
                .colour = palette::selected,
                .nudge = {0, 26},
                .small = true,
                .boxed = true,
                .rank = 50});
}

void AgentInspector::zoom_to_gap(Ui& ui) const {
  if (!has_gap()) return;
  ui.playback.playing = false;
  const Vec2 border = inspection_->gap_line->border;
  ui.fly_to(Box{border, border}.grown(2.5 * std::max(std::abs(*inspection_->why.gap), tolerance)));
}

void AgentInspector::nudge(Ui& ui, Vec2 way) const {
  if (ui.selected_agent() == nullptr) return;
  const double step = nudge_choice_ == 0 ? ui.camera.fine_step() : std::stod(nudge_names[nudge_choice_]);
  Agent agent = *ui.selected_agent();
  // Through decimals, so that ten steps of 0.1 make exactly 1.
  const auto add = [&](double& value, double change) {
    if (change != 0) value = std::stod(fmt::format("{:.9f}", value + change * step));
  };
  add(agent.position.x, way.x);
  add(agent.position.y, ui.camera.y_down ? -way.y : way.y);
  put_selected(ui, "Nudge agent", agent);
}

void AgentInspector::add_actions(Ui& ui, std::vector<Action>& actions) {
  const bool movable = ui.selected_agent() != nullptr && is_placed_by_scene(ui);
  for (const auto& [key, way] :
       {std::pair{"Left", Vec2{-1, 0}}, {"Right", {1, 0}}, {"Up", {0, 1}}, {"Down", {0, -1}}}) {
    actions.push_back({.menu = "Edit/Nudge the agent",
                       .label = key,
                       .shortcut = key,
                       .run = [this, &ui, towards = way] { nudge(ui, towards); },
                       .enabled = movable,
                       .repeats = true});
  }
  actions.push_back({"View", "Zoom to the gap", "G", [this, &ui] { zoom_to_gap(ui); }, has_gap()});
}

}  // namespace hitgrid::sandbox
