#include "panels/log/fault_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/log/cast_excerpt.hpp"
#include "analysis/log/log_words.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_layer.hpp"
#include "panels/shared/fault_view.hpp"

namespace hitgrid::sandbox {
namespace {

bool can_export_excerpt(const Ui& ui) {
  return ui.scene().is_log() && ui.scene().has_answers && ui.selected_cast() != nullptr &&
         ui.selected_cast()->time;
}

void export_excerpt(Ui& ui) {
  if (!can_export_excerpt(ui)) return;
  // It is cut now, since a stream may drop the cast while the dialog is open.
  const std::string needs = excerpt_needs(ui.scene(), *ui.cast);
  const std::string about =
      fmt::format("the seconds around {}. hitgrid audit reads it as a log{}.",
                  cast_words(ui.scene(), *ui.selected_cast()), needs.empty() ? "" : ", given " + needs);
  ui.ask_file({"Export a recording",
               {".jsonl"},
               "fault.jsonl",
               [&ui, about, recording = excerpt_of(ui.scene(), *ui.cast)](const std::string& path) {
                 io::write_atomically(path, recording);
                 ui.notify(fmt::format("Wrote {}: {}", file_name(path), about));
               }});
}

}  // namespace

void FaultList::update(Ui& ui) {
  plot_.show(ui);
  audit_if_edited(ui);
  if (filtered_ != ui.faults.revision()) filter(ui);
  if (ui.scene().has_answers && !job_.running())
    report::fact("faults", std::to_string(ui.faults.all().size()));
  if (const std::optional<std::size_t> place = current(ui))
    report::fact("fault", ui.faults.all()[shown_[*place]].sentence());
}

void FaultList::audit_if_edited(Ui& ui) {
  const std::shared_ptr<const Scene>& scene = ui.world.shared_scene();
  if (auto outcome = job_.take(); outcome && audited_ == scene) {
    if (!outcome->value) ui.complain(outcome->error);
    ui.faults = std::move(outcome->value).value_or(FaultLog());
    if (std::exchange(fresh_scene_, false) && !ui.agent) go_to_plainest(ui);
  }
  if (job_.running()) ui.stay_awake();
  if (job_.running() || audited_ == scene) return;
  if (scene->followed) {  // The stream's own audit fills the list.
    audited_ = scene;
    fresh_scene_ = false;
    return;
  }
  if (!audited_ || audited_->source != scene->source) {
    fresh_scene_ = true;
    group_ = {};
  }
  audited_ = scene;
  if (!scene->has_answers || !scene->source) return;
  job_.start([scene] { return FaultLog::of(*scene); });
  ui.stay_awake();
}

void FaultList::go_to_plainest(Ui& ui) const {
  const auto groups = ui.faults.groups();
  for (const LoggedFault& fault : ui.faults.all()) {
    if (fault.plainest && fault.group == groups.front().first) return go_to_fault(ui, fault);
  }
}

void FaultList::filter(const Ui& ui) {
  filtered_ = ui.faults.revision();
  groups_ = ui.faults.groups();
  if (std::ranges::none_of(groups_, [&](const auto& group) { return group.first == group_; })) group_ = {};
  shown_.clear();
  for (std::size_t place = 0; place < ui.faults.all().size(); ++place) {
    if (group_.blank() || ui.faults.all()[place].group == group_) shown_.push_back(place);
  }
}

std::optional<std::size_t> FaultList::current(const Ui& ui) const {
  if (ui.selected_cast() == nullptr || !ui.agent || shown_.empty()) return std::nullopt;
  const LoggedFault* fault = ui.faults.find(*ui.selected_cast(), ui.scene().id_of(*ui.agent));
  if (fault == nullptr) return std::nullopt;
  const auto place = static_cast<std::size_t>(fault - ui.faults.all().data());
  const auto found = std::ranges::lower_bound(shown_, place);
  if (found == shown_.end() || *found != place) return std::nullopt;
  return static_cast<std::size_t>(found - shown_.begin());
}

void FaultList::step(Ui& ui, int way) {
  if (filtered_ != ui.faults.revision()) filter(ui);
  const std::ptrdiff_t count = std::ssize(shown_);
  if (count == 0) return;
  const std::span<const LoggedFault> faults = ui.faults.all();
  std::ptrdiff_t next = 0;
  const std::optional<std::size_t> place = current(ui);
  if (place && ui.selected_live_cast() != nullptr) {
    next = static_cast<std::ptrdiff_t>(*place) + way;
  } else {
    // From wherever the scrubber stands.
    const auto is_ahead = [&](std::size_t fault) { return faults[fault].moment >= ui.frame().time; };
    next = (std::ranges::find_if(shown_, is_ahead) - shown_.begin()) - (way < 0 ? 1 : 0);
    if (next == count && ui.scene().followed) --next;  // At a stream's now, the newest is the one wanted.
  }
  rows_.start_over();
  go_to_fault(ui, faults[shown_[static_cast<std::size_t>((next + count) % count)]]);
}

void FaultList::group_field(Ui& ui) {
  ImGui::SetNextItemWidth(shared_width(1));
  ImGui::SetNextWindowSizeConstraints({pt(360), 0}, {pt(360), pt(400)});
  if (!begin_choice("##Kind of fault", group_.blank() ? "All kinds" : group_.text())) return;
  const io::InternedText before = group_;
  if (list_row(-1, "All kinds", group_.blank())) group_ = {};
  int row = 0;
  for (const auto& [group, count] : groups_) {
    if (list_row(row++, group.text(), group == before, grouped(static_cast<double>(count)))) group_ = group;
  }
  ImGui::EndCombo();
  if (group_ == before) return;
  filter(ui);
  rows_.start_over();
  go_to_fault(ui, ui.faults.all()[shown_.front()]);
}

void FaultList::show(Ui& ui) {
  if (filtered_ != ui.faults.revision()) filter(ui);
  const std::span<const LoggedFault> faults = ui.faults.all();
  section(job_.running() ? "Auditing…" : counted(faults.size(), "fault"));
  if (faults.empty() && job_.running()) return;
  if (faults.empty()) hint("Every answer follows the hit rule.");
  if (!faults.empty()) {
    group_field(ui);
    const float width = shared_width(2);
    if (button("Previous", true, width)) step(ui, -1);
    ImGui::SameLine();
    if (button("Next (N)", true, width)) step(ui, 1);
    const std::optional<std::size_t> place = current(ui);
    rows_.stays_at_end = ui.scene().followed;
    const double buttons = ImGui::GetFrameHeightWithSpacing() * (ui.scene().is_log() ? 2 : 1);
    const std::optional<std::size_t> clicked =
        rows_.show("faults", ImGui::GetContentRegionAvail().y - buttons, shown_.size(), place,
                   place ? faults[shown_[*place]].cast : io::Id(), [&](std::size_t row) {
                     const LoggedFault& fault = faults[shown_[row]];
                     return RowWords{fault.subject(), fault.outcome(),
                                     fault.gap ? gap_text(*fault.gap, 3) : "", colour_of(fault.kind)};
                   });
    if (clicked) go_to_fault(ui, faults[shown_[*clicked]]);
  }
  if (button("Plot a skill…", true, -1)) plot_.open(ui);
  if (!ui.scene().is_log()) return;
  if (button("Export a recording…", can_export_excerpt(ui), -1)) ui.later([&ui] { export_excerpt(ui); });
  tooltip(
      "Saves the seconds around the selected cast as a small recording, which audits to the same faults.");
}

void FaultList::add_actions(Ui& ui, std::vector<Action>& actions) {
  if (!ui.scene().has_answers) return;
  actions.push_back({"Scene/Export", "Seconds around the cast as a recording…", "",
                     [&ui] { export_excerpt(ui); }, can_export_excerpt(ui)});
  actions.push_back({.menu = "Tools",
                     .label = "Plot a skill's hits and misses…",
                     .run = [this, &ui] { plot_.open(ui); },
                     .enabled = ui.scene().source != nullptr});
  for (const int way : {1, -1}) {
    actions.push_back({.menu = "Tools",
                       .label = way > 0 ? "Next fault" : "Previous fault",
                       .shortcut = way > 0 ? "N" : "Shift+N",
                       .run = [this, &ui, way] { step(ui, way); },
                       .enabled = !ui.faults.all().empty(),
                       .repeats = true});
  }
}

}  // namespace hitgrid::sandbox
