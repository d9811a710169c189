#include "panels/shared/agent_layer.hpp"

#include "analysis/log/agent_history.hpp"
#include "analysis/log/log_words.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/widgets.hpp"
#include "panels/shared/cast_layer.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_names_in_view = 120;

void name_agent(Ui& ui, Sketch& sketch, Slot slot, int rank) {
  if (!ui.shows_agent(slot)) return;
  const Agent& agent = ui.frame().agents[slot];
  const io::Labels labels = labels_of(ui.scene(), slot);
  const std::string id = io::to_text(ui.scene().id_of(slot));
  const double body = agent.body / sketch.span(1);
  sketch.label(
      {.at = agent.position,
       .text = labels.name.blank() ? id : labels.name.text(),
       .colour = blend(agent_colour(ui, slot, palette::dim), palette::text, labels.blank() ? 0 : 0.3),
       .nudge = {0, !labels.blank() && body > 8 && body < 60 ? -9 - body : -17},
       .small = true,
       .rank = rank});
  report::spot("agent " + id, sketch.camera().to_screen(agent.position));
}

/// Empty if there are too many.
std::vector<Slot> named_agents_in_view(const Ui& ui, const Box& view) {
  std::vector<Slot> slots;
  if (!ui.scene().source) return slots;
  for (Slot slot = 0; slot < ui.scene().base_count(); ++slot) {
    if (!ui.shows_agent(slot) || !view.contains(ui.frame().agents[slot].position)) continue;
    if (slots.size() == most_names_in_view) return {};
    slots.push_back(slot);
  }
  std::erase_if(slots, [&](Slot slot) {
    return !ui.scene().is_log() && labels_of(ui.scene(), slot).name.blank() &&
           ui.scene().id_of(slot).is_number();
  });
  return slots;
}

}  // namespace

Colour agent_colour(Ui& ui, Slot slot, Colour otherwise) {
  return ui.teams.of(labels_of(ui.scene(), slot).team).value_or(otherwise);
}

void add_teams_to_legend(const Ui& ui, Sketch& sketch) {
  for (const auto& [team, colour] : ui.teams.listed())
    sketch.legend({Mark::square, colour, elided(team.text(), pt(120))});
}

void draw_trails(Ui& ui, Sketch& sketch) {
  if (!ui.scene().is_log()) return;
  const std::span<const io::Track> tracks = ui.scene().source->tracks();
  const double now = ui.frame().time;
  std::size_t lines = 0;
  for (const io::Id id : ui.trailed) {
    const Slot slot = ui.scene().slot_of(id).value_or(no_slot);
    if (slot >= tracks.size()) continue;
    const Colour colour = agent_colour(ui, slot, palette::text);
    const auto at_time = [&](double time) { return colour.faded(0.9 - 0.7 * (now - time) / trail_seconds); };
    Vec2 last;
    for (const TrailPiece& piece : trail_of(tracks[slot], now - trail_seconds, now)) {
      const bool shown = io::maps_match(ui.camera.map, piece.map);
      const auto& [first_time, first] = piece.points.front();
      if (shown && piece.jumped_to) sketch.dashes(last, first, at_time(first_time).faded(0.7));
      for (std::size_t point = 1; shown && point < piece.points.size(); ++point, ++lines) {
        const auto& [time, at] = piece.points[point];
        sketch.line(piece.points[point - 1].second, at, at_time(time), 2);
      }
      last = piece.points.back().second;
    }
  }
  report::fact("lines of trails", std::to_string(lines));
}

void draw_agent_names(Ui& ui, Sketch& sketch) {
  const bool small_scene = ui.frame().agents.size() <= most_named_agents;
  if (!small_scene && !ui.scene().source) return;
  if (ui.scene().source && !ui.layer("Names", true)) return;
  const LiveCast* live = ui.selected_live_cast();
  std::set<Slot> picked{ui.agent.value_or(no_slot), live != nullptr ? live->cast.caster : no_slot};
  for (const io::Id id : ui.trailed) picked.insert(ui.scene().slot_of(id).value_or(no_slot));
  if (ui.followed_agent) picked.insert(ui.scene().slot_of(*ui.followed_agent).value_or(no_slot));
  // Squad members and the walker, which follow the scene's own agents, have their own labels.
  for (const Slot slot : picked) {
    if (slot < ui.scene().agent_count()) name_agent(ui, sketch, slot, 27);
  }
  std::vector<Slot> others =
      small_scene ? std::vector<Slot>() : named_agents_in_view(ui, sketch.camera().visible());
  for (Slot slot = 0; small_scene && slot < ui.scene().agent_count(); ++slot) others.push_back(slot);
  for (const Slot slot : others) {
    if (!picked.contains(slot)) name_agent(ui, sketch, slot, 25);
  }
}

}  // namespace hitgrid::sandbox
