#include "panels/debug/hunter_dialog.hpp"

#include <fmt/format.h>

#include <hitgrid/geometry/checks.hpp>

#include "analysis/cases/scene_conversion.hpp"
#include "analysis/explain/border_words.hpp"
#include "analysis/explain/explanation.hpp"
#include "document/caption.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::chrono::milliseconds slice{12};
constexpr std::size_t listed_findings = 6;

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
  std::string words = shape_text(cast.shape);
  words += fmt::format(", at ({}, {})", cast.position.x, cast.position.y);
  return words + (cast.aim ? fmt::format(", aimed at ({}, {})", cast.aim->x, cast.aim->y)
                           : fmt::format(", facing {}", cast.facing));
}

/// Stencils are left out, since a finding's scene would lack them.
std::vector<ShapeKind> hunted_shapes() {
  std::vector<ShapeKind> kinds;
  for (const ShapeInfo& info : shapes()) {
    if (info.kind != ShapeKind::stencil) kinds.push_back(info.kind);
  }
  return kinds;
}

}  // namespace

void HunterDialog::open(const Ui& ui) {
  const auto known = [&](const std::string& name) {
    return ui.routines.find(name) != nullptr ? name : "reference";
  };
  a_ = known(ui.scene().a);
  b_ = known(ui.scene().b);
  open_ = true;
  if (const LiveCast* live = ui.selected_live_cast()) {
    scope_.bodies = live->cast.bodies;
    scope_.extra_reach = live->cast.extra_reach;
  }
  restart(ui);
}

void HunterDialog::restart(const Ui& ui) {
  HuntScope scope = scope_;
  scope.shapes = tried_ < 2 ? hunted_shapes() : std::vector{hunted_shapes()[tried_ - 2]};
  scene_ = ui.world.shared_scene();
  for (const SceneCast& entry : tried_ == 1 ? std::span(scene_->casts) : std::span<const SceneCast>())
    scope.casts.push_back(entry.cast);
  chosen_ = 0;
  error_.clear();
  hunter_.reset();
  try {
    if (tried_ == 1 && scope.casts.empty()) throw InputError("this scene has no casts");
    check_size("the extra reach", scope.extra_reach);
    hunter_.emplace(ui.routines.named(a_), ui.routines.named(b_), HuntOptions{seed_, scene_->grid, 0, scope});
  } catch (const InputError& error) {
    error_ = capitalised(error.what()) + ".";
  }
}

bool HunterDialog::scope_fields(const Ui& ui) {
  bool changed = routine_field(ui, "Between", a_);
  changed |= routine_field(ui, "and", b_);
  std::vector<std::string> tried{"every shape", "this scene's casts"};
  for (const ShapeKind kind : hunted_shapes())
    tried.push_back(fmt::format("only the {}", info_of(kind).name));
  changed |= choice_field("Try", tried_, tried);
  changed |= number_field("World size", scope_.world, 100, 1);
  tooltip("No coordinate is farther from 0.");
  if (tried_ == 1) return changed;
  changed |= enum_field("Bodies", scope_.bodies, {bodies_names().begin(), bodies_names().end()});
  changed |= number_field("Extra reach", scope_.extra_reach, 0.1, 0);
  return changed;
}

void HunterDialog::show_findings(Ui& ui) {
  const std::vector<Finding>& findings = hunter_->findings();
  section(counted(findings.size(), "distinct finding"));
  report::fact("findings", std::to_string(findings.size()));
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const std::string note = "hit by " + (findings[index].a_hit ? a_ : b_);
    if (list_row(static_cast<int>(index), capitalised(findings[index].kind), index == chosen_, note))
      chosen_ = index;
  }
  ImGui::Spacing();
  const Finding finding = findings[chosen_];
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
  if (button("Try another seed")) {
    ++seed_;
    restart(ui);
  }
  ImGui::SameLine();
}

void HunterDialog::show(Ui& ui) {
  if (!begin_dialog("Hunt for a disagreement", open_, 500)) return;
  if (scope_fields(ui)) restart(ui);
  const bool hunting =
      hunter_ && error_.empty() && !hunter_->exhausted() && hunter_->findings().size() < listed_findings;
  if (hunting) {
    try {
      hunter_->try_for(slice);
    } catch (const InputError& error) {
      error_ = error.what();
    }
    ui.stay_awake();
  }
  const bool found = hunter_ && !hunter_->findings().empty();
  if (hunter_) {
    hint(fmt::format("{} {} among {}.",
                     !found    ? "They agree so far, on"
                     : hunting ? "Looking for more, after"
                               : "Stopped after",
                     counted(hunter_->casts_tried(), "cast"), counted(hunter_->agents_tried(), "agent")));
  }
  if (!error_.empty()) paragraph(error_, palette::error);
  ImGui::Spacing();
  if (found) show_findings(ui);
  if (button("Close", true, pt(90))) open_ = false;
  if (!open_) ImGui::CloseCurrentPopup();
  end_dialog();
}

}  // namespace hitgrid::sandbox
