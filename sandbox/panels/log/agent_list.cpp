#include "panels/log/agent_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/log/log_search.hpp"
#include "analysis/log/log_words.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/text_input.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/agent_layer.hpp"
#include "panels/shared/cast_list.hpp"
#include "panels/shared/fault_view.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double close_cast_rows_shown = 7;

/// Selects it and brings it into view, on its own map. If it is not there now, it goes to when it was.
void go_to_agent(Ui& ui, Slot slot) {
  ui.agent = slot;
  if (ui.followed_agent) ui.followed_agent = ui.scene().id_of(slot);
  ui.later([&ui, slot] {
    if (!ui.scene().source) return;
    const std::span<const io::Track> tracks = ui.scene().source->tracks();
    if (!ui.frame().exists(slot) && slot < tracks.size()) {
      const std::optional<double> time = nearest_time_alive(tracks[slot], ui.frame().time);
      if (!time) return;
      ui.playback.playing = false;
      // Steps fall between samples, so the nearest may be just outside its life.
      for (const double steps : {0, 1, -1}) {
        if (!ui.frame().exists(slot)) ui.world.jump_to(*time + steps / steps_per_second);
      }
    }
    if (!ui.frame().exists(slot)) return;
    ui.show_map_of(ui.frame().map_of(slot));
    const Vec2 at = ui.frame().agents[slot].position;
    const Box view = ui.camera.visible();
    const Vec2 half = view.size() * 0.4;
    if (!ui.followed_agent && !Box{view.centre() - half, view.centre() + half}.contains(at))
      ui.fly_to({at - half, at + half});
  });
}

std::optional<io::Id> selected_agent_id(const Ui& ui) {
  return ui.agent ? std::optional(ui.scene().id_of(*ui.agent)) : std::nullopt;
}

void toggle_following(Ui& ui) {
  const std::optional<io::Id> id = selected_agent_id(ui);
  ui.followed_agent = ui.followed_agent == id ? std::nullopt : id;
}

void toggle_trail(Ui& ui) {
  if (const std::optional<io::Id> id = selected_agent_id(ui); id && ui.trailed.erase(*id) == 0)
    ui.trailed.insert(*id);
}

}  // namespace

void AgentList::show(Ui& ui) {
  const Scene& scene = ui.scene();
  const std::string all = counted(scene.agent_count() - scene.removed.size(), "agent");
  section(query_.empty() ? all : fmt::format("{} of {}", grouped(static_cast<double>(found_.size())), all));
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(shared_width(1));
  const bool entered = text_input("##Find an agent", "Name, id or team", query_,
                                  ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  const bool asked_anew = std::exchange(searched_, query_) != query_;
  if (changes_.take(ui) || asked_anew) found_ = find_agents(scene, query_);
  report::fact("listed agents", std::to_string(found_.size()));
  if (found_.empty()) return hint(query_.empty() ? "There are no agents." : "No agent matches.");
  if (entered) go_to_agent(ui, found_.front());
  begin_child("agents");
  if (asked_anew) ImGui::SetScrollY(0);
  visible_rows(found_.size(), [&](std::size_t row) {
    const Slot slot = found_[row];
    const io::InternedText team = labels_of(scene, slot).team;
    const bool here = ui.frame().exists(slot);
    const std::string note = here           ? team.text()
                             : team.blank() ? "not there"
                                            : fmt::format("{}, not there", team.text());
    if (list_row(static_cast<int>(row), agent_name(scene, slot), slot == ui.agent, note,
                 here ? agent_colour(ui, slot, palette::dim) : palette::dim))
      go_to_agent(ui, slot);
  });
  ImGui::EndChild();
}

void AgentCard::close_cast_rows(Ui& ui, bool another_agent) {
  const Scene& scene = ui.scene();
  const WithFont font(Font::small);
  const double row_height = ImGui::GetTextLineHeightWithSpacing() + pt(2);
  begin_child("close casts",
              {0, row_height * std::min(close_cast_rows_shown, static_cast<double>(casts_.size()))});
  const std::optional<io::Id> chosen =
      ui.selected_cast() != nullptr ? std::optional(ui.selected_cast()->id) : std::nullopt;
  if (std::exchange(revealed_, chosen) != chosen || another_agent) {
    auto shown = std::ranges::find(casts_, ui.cast, &CloseCast::cast);
    if (shown == casts_.end() && another_agent) {
      shown = std::ranges::lower_bound(casts_.begin(), casts_.end() - 1, std::optional(ui.frame().time), {},
                                       [&](const CloseCast& close) { return scene.casts[close.cast].time; });
    }
    if (shown != casts_.end()) reveal_row(static_cast<std::size_t>(shown - casts_.begin()), row_height);
  }
  visible_rows(casts_.size(), [&](std::size_t row) {
    const CloseCast& close = casts_[row];
    const std::string words = cast_words(scene, scene.casts[close.cast]);
    report::fact("close cast", fmt::format("{}: {}", words, close.words));
    if (list_row(static_cast<int>(row), words, close.cast == ui.cast, close.words,
                 close.fault ? colour_of(*close.fault)
                 : close.hit ? palette::both
                             : palette::dim))
      go_to_cast(ui, close.cast);
  });
  ImGui::EndChild();
}

void AgentCard::show(Ui& ui) {
  const Scene& scene = ui.scene();
  const Slot slot = *ui.agent;
  const bool another = std::exchange(agent_, scene.id_of(slot)) != scene.id_of(slot);
  if (changes_.take(ui) || another) casts_ = close_casts(scene, ui.frame(), ui.faults, slot);

  const io::Labels labels = labels_of(scene, slot);
  const io::Id id = scene.id_of(slot);
  section(labels.name.blank() && id.is_number() ? "Agent " + io::to_text(id) : agent_name(scene, slot));
  std::string about = labels.team.text();
  if (!labels.name.blank()) about += fmt::format("{}id {}", about.empty() ? "" : ", ", io::to_text(id));
  if (!about.empty()) {
    ImGui::SameLine();
    right_text(elided(about, ImGui::GetContentRegionAvail().x), agent_colour(ui, slot, palette::dim));
  }
  if (scene.is_log()) {
    if (bool on = ui.followed_agent == id; check_field("Follow (L)", on)) toggle_following(ui);
    tooltip("Keeps it in the middle of the view, until you pan or go to a fault.");
    ImGui::SameLine(0, pt(18));
    if (bool on = ui.trailed.contains(id); check_field("Trail (Shift+L)", on)) toggle_trail(ui);
    tooltip(fmt::format("Draws its last {:g} seconds. A jump is dashed.", trail_seconds));
  }
  const auto hits = static_cast<std::size_t>(std::ranges::count(casts_, true, &CloseCast::hit));
  const std::string summary = casts_.empty()
                                  ? "No cast hit it or came near."
                                  : fmt::format("{} hit it, and {} nearly did.", counted(hits, "cast"),
                                                grouped(static_cast<double>(casts_.size() - hits)));
  hint(summary);
  report::fact("close casts", summary);
  if (!casts_.empty()) close_cast_rows(ui, another);
}

void add_agent_view_actions(Ui& ui, std::vector<Action>& actions) {
  const std::optional<io::Id> id = selected_agent_id(ui);
  const bool follows = ui.followed_agent && (!id || ui.followed_agent == id);
  actions.push_back({"View", "Follow the agent", "L", [&ui] { toggle_following(ui); },
                     ui.agent || ui.followed_agent, follows});
  if (!ui.scene().is_log()) return;
  actions.push_back({"View", "Trail the agent", "Shift+L", [&ui] { toggle_trail(ui); }, ui.agent.has_value(),
                     id && ui.trailed.contains(*id)});
  actions.push_back({"View", "Clear the trails", "", [&ui] { ui.trailed.clear(); }, !ui.trailed.empty()});
}

}  // namespace hitgrid::sandbox
