#include "panels/stencils/stencils_workspace.hpp"

#include <algorithm>

#include "editing/stencil_file_kind.hpp"
#include "panels/cost/cost_panel.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/shared/cast_inspector.hpp"
#include "panels/shared/cast_layer.hpp"
#include "panels/shared/cast_list.hpp"
#include "panels/stencils/advisor_panel.hpp"
#include "panels/stencils/assessment_panels.hpp"
#include "panels/stencils/heat_layer.hpp"
#include "panels/stencils/paint_page.hpp"
#include "panels/stencils/skill_page.hpp"
#include "panels/stencils/stencil_canvas.hpp"
#include "panels/stencils/stencil_files.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::array<const char*, 3> page_names{"Studio", "Skills", "Crowd"};
constexpr std::array<const char*, 3> rule_help{"A cell joins a baked stencil when its centre is hit.",
                                               "A cell joins a baked stencil when some point of it is hit.",
                                               "A cell joins a baked stencil when all of it is hit."};

void set_rule(Ui& ui, BakeRule rule) {
  ui.edit("Change the bake rule", [rule](Scene& scene) { scene.grid.rule = rule; });
}

void bake_rule_field(Ui& ui) {
  BakeRule rule = ui.scene().grid.rule;
  report::fact("bake rule", name_of(rule));
  if (enum_field("Bake rule", rule, {"centre", "touch", "cover"})) set_rule(ui, rule);
  tooltip(rule_help.at(static_cast<std::size_t>(rule)));
}

class StencilsWorkspace final : public Workspace {
 public:
  const char* name() const override { return "Stencils"; }

  void list(Ui& ui) override {
    page_tabs(ui);
    const double rule_level =
        ImGui::GetCursorPosY() + ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeight();
    const double height = rule_level - ImGui::GetCursorPosY() - 2 * ImGui::GetStyle().ItemSpacing.y;
    if (shows(StudioPage::paint)) stencil_list(ui, studio_, height);
    if (shows(StudioPage::skills)) skills_.list(ui, studio_, height);
    if (shows(StudioPage::crowd)) {
      cast_list(ui, height - pt(295));
      crowd_panel(ui);
    }
    ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), static_cast<float>(rule_level)));
    bake_rule_field(ui);
  }

  void inspector(Ui& ui) override {
    if (shows(StudioPage::paint)) stencil_inspector(ui, studio_);
    if (shows(StudioPage::skills)) SkillPage::inspector(ui, studio_);
    if (shows(StudioPage::crowd)) cast_inspector(ui);
  }

  void drawer(Ui& ui) override {
    const StencilAssessment* assessment = studio_.assessment();
    if (shows(StudioPage::crowd)) {
      advisor_.show(ui);
    } else if (assessment != nullptr && assessment->stencil) {
      facing_strip(ui, studio_, shows(StudioPage::paint));
    } else {
      cost_panel(ui);
    }
  }

  bool replaces_canvas(const Ui& /*ui*/) const override { return shows(StudioPage::paint); }

  void centre(Ui& ui) override {
    studio_.update(ui);  // This workspace's tab may have been pressed since `update`.
    if (studio_.design() != nullptr) {
      canvas_.show(ui, studio_);
    } else {
      empty_stencil_canvas(ui, studio_);
    }
  }

  void draw_under(Ui& ui, Sketch& sketch, bool active) override {
    if (active) heat_.draw_under(ui, sketch);
  }

  void update(Ui& ui, bool active) override {
    skills_.watch(ui);
    advisor_.update(ui);
    if (active) studio_.update(ui);
  }

  void add_actions(Ui& ui, std::vector<Action>& actions, bool active) override {
    const bool painting = active && shows(StudioPage::paint);
    add_stencil_file_actions(ui, studio_, actions);
    SkillPage::add_actions(ui, studio_, actions, active && shows(StudioPage::skills));
    canvas_.add_actions(actions, painting);
    add_stencil_actions(ui, studio_, actions, painting);
    for (const BakeRule rule : {BakeRule::centre, BakeRule::touch, BakeRule::cover}) {
      actions.push_back({"Edit/Bake rule", "Bake by " + std::string(name_of(rule)), "",
                         [&ui, rule] { set_rule(ui, rule); }, true, rule == ui.scene().grid.rule});
    }
    actions.push_back({"Tools", "Advise on the cell size", "", [this, &ui] {
                         ui.workspace = name();
                         ui.settings.drawer_open = true;
                         studio_.page = StudioPage::crowd;
                         advisor_.start(ui);
                       }});
  }

  void scene_opened(Ui& ui) override {
    const StencilSetup& setup = ui.scene().stencils;
    const std::vector<io::NamedStencil>& entries = setup.library.entries;
    studio_.page = !entries.empty() ? StudioPage::paint
                   : setup.skills   ? StudioPage::skills
                                    : StudioPage::crowd;
    const auto sound =
        std::ranges::find_if(entries, [](const io::NamedStencil& entry) { return entry.stencil != nullptr; });
    studio_.stencil = sound - entries.begin();
    studio_.skill = 0;
    studio_.facing = 90;
    canvas_.refit();
    advisor_.abandon();
  }

  bool open_file(Ui& ui, const std::string& path) override {
    const StencilFileKind kind = stencil_file_kind(path, ui.conventions);
    if (kind == StencilFileKind::stencils) open_stencils(ui, studio_, path);
    if (kind == StencilFileKind::skills) open_skills(ui, studio_, path);
    return kind != StencilFileKind::other;
  }

 private:
  bool shows(StudioPage page) const { return studio_.page == page; }

  void page_tabs(Ui& ui) {
    report::fact("page", page_names.at(static_cast<std::size_t>(studio_.page)));
    const float width = shared_width(3);
    for (std::size_t index = 0; index < page_names.size(); ++index) {
      const auto page = static_cast<StudioPage>(index);
      if (index > 0) ImGui::SameLine();
      if (tab_button(page_names.at(index), shows(page), width))
        ui.later([this, page] { studio_.page = page; });
    }
    if (!shows(StudioPage::crowd)) ImGui::Spacing();
  }

  void cast_inspector(Ui& ui) {
    if (ui.selected_cast() == nullptr) {
      section("No cast is selected");
      hint("Click a cast to see where a stencil gets it wrong.");
      return;
    }
    section(title_of(*ui.selected_cast()));
    assessment_rows(studio_);
    heat_.fields(ui, studio_);
    cast_properties(ui);
  }

  StudioState studio_;
  StencilCanvas canvas_;
  SkillPage skills_;
  HeatLayer heat_;
  AdvisorPanel advisor_;
};

}  // namespace

std::unique_ptr<Workspace> make_stencils_workspace() { return std::make_unique<StencilsWorkspace>(); }

}  // namespace hitgrid::sandbox
