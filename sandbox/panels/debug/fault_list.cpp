#include "panels/debug/fault_list.hpp"

#include <fmt/format.h>

#include <utility>

#include "analysis/cases/scene_conversion.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_layer.hpp"
#include "panels/shared/cast_list.hpp"

namespace hitgrid::sandbox {

void FaultList::update(Ui& ui) {
  plot_.show(ui);
  const std::shared_ptr<const Scene>& scene = ui.world.shared_scene();
  if (auto outcome = job_.take(); outcome && audited_ == scene) {
    if (!outcome->value) ui.complain(outcome->error);
    audit_ = std::move(outcome->value);
    filter();
    if (std::exchange(fresh_scene_, false) && !ui.agent && !shown_.empty()) {
      go_to(ui, audit_->groups.front().worst);  // The plainest fault of the commonest kind.
      scroll_to_current_ = true;
    }
  }
  if (job_.running()) ui.stay_awake();
  if (job_.running() || audited_ == scene) return;
  if (!audited_ || audited_->source != scene->source) {
    fresh_scene_ = true;
    current_.reset();
    group_ = 0;
  }
  audited_ = scene;
  audit_.reset();
  shown_.clear();
  if (!scene->has_answers || !scene->source) return;
  job_.start([scene] {
    return audit(encounter_of(*scene), answers_of(*scene), {.cell = scene->grid.cell, .diagnose = false});
  });
  ui.stay_awake();
}

void FaultList::filter() {
  shown_.clear();
  if (!audit_) return;
  if (group_ > audit_->groups.size()) group_ = 0;
  for (std::size_t place = 0; place < audit_->faults.size(); ++place) {
    if (group_ == 0 || audit_->faults[place].group + 1 == group_) shown_.push_back(place);
  }
  if (current_ >= shown_.size()) current_.reset();
}

void FaultList::go_to(Ui& ui, std::size_t place) {
  if (place >= shown_.size() || audited_ != ui.world.shared_scene()) return;
  const Fault& fault = audit_->faults[shown_[place]];
  current_ = place;
  ui.agent = fault.agent;
  go_to_cast(ui, fault.cast);
}

void FaultList::step(Ui& ui, int way) {
  if (shown_.empty()) return;
  go_to(ui, current_ ? (*current_ + shown_.size() + way) % shown_.size() : 0);
  scroll_to_current_ = true;
}

void FaultList::show(Ui& ui, double height) {
  const double top = ImGui::GetCursorPosY();
  if (!audit_ || audited_ != ui.world.shared_scene()) {
    section("Faults");
    hint(job_.running() ? "Auditing…" : "");
    ImGui::Dummy(to_im(Vec2{0, std::max(0.0, height - (ImGui::GetCursorPosY() - top))}));
    return;
  }
  section(counted(audit_->faults.size(), "fault"));
  report::fact("faults", std::to_string(audit_->faults.size()));
  if (button("Plot a skill…", true, -1)) plot_.open(ui);
  if (audit_->faults.empty()) {
    hint("Every answer follows the hit rule.");
    return;
  }
  std::vector<std::string> groups{"All kinds"};
  for (const FaultGroup& group : audit_->groups)
    groups.push_back(fmt::format("{} × {}", group.count, group.label));
  ImGui::SetNextItemWidth(shared_width(1));
  ImGui::SetNextWindowSizeConstraints({pt(360), 0}, {pt(360), pt(400)});
  if (choice_field("##Kind of fault", group_, groups)) {
    filter();
    go_to(ui, 0);
  }
  const float width = shared_width(2);
  if (button("Previous", true, width)) step(ui, -1);
  ImGui::SameLine();
  if (button("Next (N)", true, width)) step(ui, 1);

  const double row = ImGui::GetTextLineHeightWithSpacing() + pt(2);
  begin_child("faults", {0, std::max(2 * row, height - (ImGui::GetCursorPosY() - top))});
  if (std::exchange(scroll_to_current_, false) && current_) {
    ImGui::SetScrollY(static_cast<float>(row * (static_cast<double>(*current_) - 2)));
  }
  visible_rows(shown_.size(), [&](std::size_t place) {
    const Fault& fault = audit_->faults[shown_[place]];
    const std::string name = fmt::format("{} on {}", io::to_text(ui.scene().casts[fault.cast].id),
                                         io::to_text(ui.scene().id_of(fault.agent)));
    const std::string note =
        fmt::format("{} {}", name_of(fault.kind), fault.gap ? gap_text(*fault.gap, 3) : "");
    const Colour colour = fault.kind == FaultKind::missed ? palette::missed : palette::extra;
    if (list_row(static_cast<int>(place), name, place == current_, note, colour)) go_to(ui, place);
  });
  ImGui::EndChild();
}

void FaultList::add_actions(Ui& ui, std::vector<Action>& actions) {
  if (!ui.scene().has_answers) return;
  actions.push_back({.menu = "Tools",
                     .label = "Plot a skill's hits and misses…",
                     .run = [this, &ui] { plot_.open(ui); },
                     .enabled = ui.scene().source != nullptr});
  for (const int way : {1, -1}) {
    actions.push_back({.menu = "Tools",
                       .label = way > 0 ? "Next fault" : "Previous fault",
                       .shortcut = way > 0 ? "N" : "Shift+N",
                       .run = [this, &ui, way] { step(ui, way); },
                       .enabled = !shown_.empty(),
                       .repeats = true});
  }
}

}  // namespace hitgrid::sandbox
