#include "panels/stencils/advisor_panel.hpp"

#include <fmt/format.h>

#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/stencils/studio.hpp"

namespace hitgrid::sandbox {

void AdvisorPanel::start(const Ui& ui) {
  abandon();
  sweep_ = std::make_unique<CrowdSweep>(ui.world.shared_scene(), ui.frame());
}

void AdvisorPanel::abandon() {
  if (sweep_) {
    sweep_->cancel();
    abandoned_.push_back(std::move(sweep_));
  }
  status_ = {};
  cancelled_ = false;
}

void AdvisorPanel::update(Ui& ui) {
  std::erase_if(abandoned_,
                [](const std::unique_ptr<CrowdSweep>& sweep) { return sweep->status().finished; });
  if (!running()) return;
  status_ = sweep_->status();
  // A sleeping window wakes each second. That shows the progress, and leaves the processor to the timings.
  if (status_.finished) ui.stay_awake();
}

void AdvisorPanel::controls(Ui& ui) {
  const Advice& advice = status_.advice;
  const float width = shared_width(2);
  if (running()) {
    if (button(cancelled_ ? "Stopping…" : "Cancel", !cancelled_, width)) {
      sweep_->cancel();
      cancelled_ = true;
    }
  } else if (primary_button(sweep_ ? "Sweep again" : "Sweep", true, width)) {
    start(ui);
  }
  ImGui::SameLine();
  if (running()) {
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
  if (!sweep_) {
    hint(
        "The advisor times exact and a range of cell sizes and facings on this crowd, with the shapes of "
        "these "
        "casts, and names the cheapest within the budget.");
  } else if (!status_.fault.empty()) {
    paragraph(capitalised(status_.fault) + ".", palette::error);
  } else if (!advice.settings.empty()) {
    if (!sweep_->speaks_for(ui.scene()))
      paragraph("The scene has changed since this sweep.", palette::missed);
    if (cancelled_ && !running())
      hint(fmt::format("Stopped after {} of {} settings.", advice.done, advice.total));
    paragraph(capitalised(advice.verdict(budget_)) + ".");
    for (const std::string& notice : advice.notices) hint(capitalised(notice) + ".");
  }
}

void AdvisorPanel::show(Ui& ui) {
  report::fact("advisor", !sweep_ ? "idle" : running() ? "running" : cancelled_ ? "cancelled" : "done");
  report::fact("advisor settings", std::to_string(status_.advice.settings.size()));
  begin_child("advice", {std::min<double>(pt(300), ImGui::GetContentRegionAvail().x * 0.45), 0});
  controls(ui);
  ImGui::EndChild();
  ImGui::SameLine(0, pt(16));
  begin_child("advisor chart");
  advisor_chart(ui, status_.advice, budget_);
  ImGui::EndChild();
}

}  // namespace hitgrid::sandbox
