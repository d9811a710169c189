#include "panels/debug/hunter_dialog.hpp"

#include <fmt/format.h>

#include "analysis/cases/scene_conversion.hpp"
#include "analysis/explain/explanation.hpp"
#include "document/caption.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::chrono::milliseconds slice{12};

bool routine_field(const Ui& ui, const char* label, std::string& name) {
  std::vector<std::string> names;
  std::size_t chosen = 0;
  for (const Routine& routine : ui.routines.all()) {
    if (routine.name == name) chosen = names.size();
    names.push_back(routine.name);
  }
  if (!choice_field(label, chosen, names)) return false;
  name = names[chosen];
  return true;
}

std::string words_for(const Cast& cast) {
  const ShapeInfo& info = info_of(cast.shape.kind);
  std::string words(info.name);
  for (const ShapeSize& size : info.sizes) {
    if (size.required || cast.shape.*size.value != 0)
      words += fmt::format(", {} {}", size.name, cast.shape.*size.value);
  }
  words += fmt::format(", at ({}, {})", cast.position.x, cast.position.y);
  return words + (cast.aim ? fmt::format(", aimed at ({}, {})", cast.aim->x, cast.aim->y)
                           : fmt::format(", facing {}", cast.facing));
}

}  // namespace

void HunterDialog::open(const Ui& ui) {
  const auto known = [&](const std::string& name) {
    return ui.routines.find(name) != nullptr ? name : "reference";
  };
  a_ = known(ui.scene().a);
  b_ = known(ui.scene().b);
  open_ = true;
  restart(ui);
}

void HunterDialog::restart(const Ui& ui) {
  hunter_.emplace(ui.routines.named(a_), ui.routines.named(b_),
                  HuntOptions{.seed = seed_, .grid = ui.scene().grid});
  error_.clear();
}

void HunterDialog::show_finding(Ui& ui) {
  const Finding finding = *hunter_->finding();
  const Agent& agent = finding.hit_case.agents[finding.agent];
  const std::string verdict =
      fmt::format("{} hits, and {} does not.", finding.a_hit ? a_ : b_, finding.a_hit ? b_ : a_);
  paragraph(verdict, palette::missed);
  report::fact("finding", verdict);
  value_row("Cast", words_for(finding.hit_case.cast));
  value_row("Agent", fmt::format("at ({}, {}), body {}", agent.position.x, agent.position.y, agent.body));
  value_row("The rule",
            reason_for(finding.hit_case.cast, finding.agent, finding.hit_case.agents, ui.scene().grid.cell));
  ImGui::Spacing();
  if (primary_button("Open as a scene")) {
    Scene scene = scene_of(std::span(&finding.hit_case.cast, 1), finding.hit_case.agents);
    scene.name = "finding";
    scene.caption = std::string(finding_prefix) + verdict;
    scene.a = a_;
    scene.b = b_;
    scene.grid = ui.scene().grid;
    scene.opening.agent = finding.agent;
    ui.replace_scene([&ui, scene] { ui.open(scene); });
    open_ = false;
  }
  ImGui::SameLine();
  if (button("Find another")) {
    ++seed_;
    restart(ui);
  }
  ImGui::SameLine();
}

void HunterDialog::show(Ui& ui) {
  if (!begin_dialog("Hunt for a disagreement", open_, 500)) return;
  bool changed = routine_field(ui, "Between", a_);
  changed |= routine_field(ui, "and", b_);
  if (changed) restart(ui);
  if (error_.empty() && !hunter_->finding()) {
    try {
      hunter_->try_for(slice);
    } catch (const InputError& error) {
      error_ = error.what();
    }
    ui.stay_awake();
  }
  hint(fmt::format("{} {} among {}.", hunter_->finding() ? "Found and shrunk after" : "They agree so far, on",
                   counted(hunter_->casts_tried(), "cast"), counted(hunter_->agents_tried(), "agent")));
  if (!error_.empty()) paragraph(error_, palette::error);
  ImGui::Spacing();
  if (hunter_->finding()) show_finding(ui);
  if (button("Close", true, pt(90))) open_ = false;
  if (!open_) ImGui::CloseCurrentPopup();
  end_dialog();
}

}  // namespace hitgrid::sandbox
