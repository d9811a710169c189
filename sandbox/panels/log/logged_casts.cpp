#include "panels/log/logged_casts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/log/log_words.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_list.hpp"
#include "panels/shared/fault_view.hpp"

namespace hitgrid::sandbox {
namespace {

bool begin_filter(const char* label, std::string_view shown) {
  ImGui::SetNextItemWidth(shared_width(1));
  ImGui::SetNextWindowSizeConstraints({pt(220), 0}, {pt(220), pt(400)});
  return begin_choice(label, shown);
}

RowWords logged_cast_words(const Ui& ui, const SceneCast& cast) {
  RowWords words{cast_words(ui.scene(), cast), "", ui.camera.map.blank() ? cast.map.text() : ""};
  if (words.note.size() > 12) words.note = elided(words.note, pt(60));
  if (!ui.scene().has_answers) {
    words.second = fmt::format("cast {}", io::to_text(cast.id));
    return words;
  }
  words.second = counted(cast.answers.size(), "hit");
  if (!cast.spared.empty()) words.second += fmt::format(", {} spared", cast.spared.size());
  if (const std::span<const LoggedFault> faults = ui.faults.of_cast(cast); !faults.empty()) {
    words.second += fmt::format(", {}", counted(faults.size(), "fault"));
    words.colour = colour_of(faults.front().kind);
  }
  return words;
}

}  // namespace

void LoggedCasts::skill_field(const Ui& ui) {
  if (!begin_filter("##Skill", filter_.skill.empty() ? "All skills" : filter_.skill)) return;
  if (ImGui::IsWindowAppearing()) skills_ = skills_cast(ui.scene());
  if (list_row(-1, "All skills", filter_.skill.empty())) filter_.skill.clear();
  visible_rows(skills_.size(), [&](std::size_t row) {
    const auto& [skill, count] = skills_[row];
    if (list_row(static_cast<int>(row), skill, skill == filter_.skill, grouped(static_cast<double>(count))))
      filter_.skill = skill;
  });
  ImGui::EndCombo();
}

void LoggedCasts::caster_field(const Ui& ui) {
  const Scene& scene = ui.scene();
  const std::optional<Slot> chosen = filter_.caster ? scene.slot_of(*filter_.caster) : std::nullopt;
  const std::string shown = chosen           ? agent_name(scene, *chosen)
                            : filter_.caster ? agent_name(*filter_.caster, {})
                                             : "All casters";
  if (!begin_filter("##Cast by", shown)) return;
  if (caster_changes_.take(ui)) casters_ = casters_in(scene);
  if (list_row(-1, "All casters", !filter_.caster)) filter_.caster.reset();
  // Among thousands of casters, it is quicker to search for the agent first.
  if (ui.agent && list_row(-2, "The selected agent", false, agent_name(scene, *ui.agent)))
    filter_.caster = scene.id_of(*ui.agent);
  visible_rows(casters_.size(), [&](std::size_t row) {
    const auto [slot, count] = casters_[row];
    if (list_row(static_cast<int>(row), agent_name(scene, slot), slot == chosen,
                 grouped(static_cast<double>(count))))
      filter_.caster = scene.id_of(slot);
  });
  ImGui::EndCombo();
}

void LoggedCasts::show(Ui& ui) {
  const Scene& scene = ui.scene();
  filter_.map = ui.camera.map;
  const bool asked_anew = std::exchange(applied_, filter_) != filter_;
  const bool changed = changes_.take(ui) || asked_anew;
  if (changed) found_ = find_casts(scene, ui.faults, filter_);
  if (std::exchange(selected_, ui.cast) != ui.cast || changed) {
    const auto row = static_cast<std::size_t>(std::ranges::find(found_, ui.cast) - found_.begin());
    selected_row_ = row < found_.size() ? std::optional(row) : std::nullopt;
  }
  if (asked_anew) rows_.start_over();

  const std::string all = counted(scene.casts.size(), "cast");
  section(filter_ == CastFilter()
              ? all
              : fmt::format("{} of {}", grouped(static_cast<double>(found_.size())), all));
  report::fact("listed casts", std::to_string(found_.size()));
  skill_field(ui);
  caster_field(ui);
  if (scene.has_answers) {
    ImGui::SetNextItemWidth(shared_width(1));
    enum_field(
        "##Fault", filter_.faults,
        {"Right or wrong", "With a fault", "With a missed hit", "With a wrong hit", "Without a fault"});
  }
  if (filter_ != applied_) ui.stay_awake();
  if (found_.empty())
    return hint(scene.casts.empty() ? "There are no casts." : "No cast passes these filters.");
  rows_.stays_at_end = scene.followed;
  const std::optional<std::size_t> clicked =
      rows_.show("logged casts", ImGui::GetContentRegionAvail().y, found_.size(), selected_row_,
                 selected_row_ ? ui.selected_cast()->id : io::Id(),
                 [&](std::size_t row) { return logged_cast_words(ui, scene.casts[found_[row]]); });
  if (!clicked) return;
  ui.agent.reset();
  go_to_cast(ui, found_[*clicked]);
}

}  // namespace hitgrid::sandbox
