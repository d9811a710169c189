#include "panels/stencils/advisor_panel.hpp"

#include <fmt/format.h>

#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/stencils/studio_state.hpp"

namespace hitgrid::sandbox {

void AdvisorPanel::update(Ui& ui) {
  if (!sweep_.running()) return;
  sweep_.update();
  // A sleeping window wakes each second. That shows the progress, and leaves the processor to the timings.
  if (!sweep_.running()) ui.stay_awake();
}

void AdvisorPanel::controls(Ui& ui) {
  using State = CrowdSweep::State;
  const Advice& advice = sweep_.advice();
  const State state = sweep_.state();
  const float width = shared_width(2);
  if (sweep_.running()) {
    if (button(state == State::stopping ? "Stopping…" : "Cancel", state != State::stopping, width))
      sweep_.stop();
  } else if (primary_button(state == State::idle ? "Sweep" : "Sweep again", true, width)) {
    start(ui);
  }
  ImGui::SameLine();
  if (sweep_.running()) {
    const float share =
        advice.total > 0 ? static_cast<float>(advice.done) / static_cast<float>(advice.total) : 0;
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, palette::accent.faded(0.55).packed());
    ImGui::ProgressBar(share, {width, 0},
                       advice.total > 0 ? fmt::format("{} of {}", advice.done, advice.total).c_str() : "");
    ImGui::PopStyleColor();
  } else if (button("Use the advice", !advice.settings.empty(), width)) {
    use_setting(ui, advice.settings[advice.chosen(budget_)]);
  }
  slider_field("Budget", budget_, 0.005, 0.5, percent_text(budget_) + " wrong", true);

  const WithFont font(Font::small);
  if (state == State::idle) {
    hint(
        "The advisor times exact and a range of cell sizes and facings on this crowd, with the shapes of "
        "these "
        "casts, and names the cheapest within the budget.");
  } else if (!sweep_.error().empty()) {
    paragraph(capitalised(sweep_.error()) + ".", palette::error);
  } else if (!advice.settings.empty()) {
    if (!sweep_.applies_to(ui.scene())) paragraph("The scene has changed since this sweep.", palette::missed);
    if (state == State::stopped)
      hint(fmt::format("Stopped after {} of {} settings.", advice.done, advice.total));
    paragraph(capitalised(advice.verdict(budget_)) + ".");
    for (const std::string& notice : advice.notices) hint(capitalised(notice) + ".");
  }
}

void AdvisorPanel::show(Ui& ui) {
  constexpr std::array state_names{"idle", "running", "running", "cancelled", "done"};
  report::fact("advisor", state_names.at(static_cast<std::size_t>(sweep_.state())));
  report::fact("advisor settings", std::to_string(sweep_.advice().settings.size()));
  begin_child("advice", {std::min<double>(pt(300), ImGui::GetContentRegionAvail().x * 0.45), 0});
  controls(ui);
  ImGui::EndChild();
  ImGui::SameLine(0, pt(16));
  begin_child("advisor chart");
  advisor_chart(ui, sweep_.advice(), budget_);
  ImGui::EndChild();
}

}  // namespace hitgrid::sandbox
