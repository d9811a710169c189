#include "panels/stencils/studio_state.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "editing/skill_casts.hpp"
#include "editing/stencil_edits.hpp"
#include "panels/shared/cast_list.hpp"

namespace hitgrid::sandbox {
namespace {

void keep_within(std::size_t& index, std::size_t count) {
  index = std::min(index, std::max<std::size_t>(count, 1) - 1);
}

// The canvas may not have been shown since the scene was opened, and then looks at nothing.
Vec2 middle_of_view(const Ui& ui) {
  const Box world = ui.world.bounds();
  return world.empty() || world.contains(ui.camera.centre) ? ui.camera.centre : world.centre();
}

}  // namespace

void StudioState::update(Ui& ui) {
  const StencilSetup& setup = ui.scene().stencils;
  keep_within(stencil, setup.library.entries.size());
  keep_within(skill, setup.skills ? setup.skills->skills().size() : 0);
  const io::NamedStencil* shown = entry(ui);
  design_ = shown != nullptr ? design_named(setup, shown->name) : nullptr;
  if (design_ && page == StudioPage::paint) facing = drawing_at(*shown->stencil, facing).facing;
  subject_ = subject_of_page(ui);
  measuring_ = subject_ && !assessor_.ask(*subject_);
  if (measuring_) ui.stay_awake();
  if (page != StudioPage::paint) return;
  std::vector<StencilSubject> library;
  library.reserve(setup.library.entries.size());
  for (const io::NamedStencil& named : setup.library.entries)
    library.push_back(subject_of(ui.scene(), Shape::stencil(), named.name).value_or(StencilSubject{}));
  library_size_ = library.size();
  if (!summaries_.ask(library)) ui.stay_awake();
}

const StencilSummary* StudioState::summary(std::size_t index) const {
  const auto& all = summaries_.answer();
  return all && all->size() == library_size_ && index < all->size() ? &(*all)[index] : nullptr;
}

std::optional<StencilSubject> StudioState::subject_of_page(const Ui& ui) const {
  const Scene& scene = ui.scene();
  if (page == StudioPage::paint) {
    return design_ ? subject_of(scene, Shape::stencil(), entry(ui)->name) : std::nullopt;
  }
  if (page == StudioPage::crowd) {
    const SceneCast* cast = ui.selected_cast();
    return cast != nullptr ? subject_of(scene, cast->cast.shape, cast->stencil) : std::nullopt;
  }
  const io::Skill* chosen = chosen_skill(ui);
  try {
    return chosen != nullptr ? subject_of(scene, chosen->fields.to_cast().shape, chosen->fields.stencil)
                             : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // It leaves a size to its casts, as its panel says.
  }
}

const io::NamedStencil* StudioState::entry(const Ui& ui) const {
  const std::vector<io::NamedStencil>& entries = ui.scene().stencils.library.entries;
  return stencil < entries.size() ? &entries[stencil] : nullptr;
}

const io::Skill* StudioState::chosen_skill(const Ui& ui) const {
  const SkillSheet* sheet = ui.scene().stencils.skills.get();
  return sheet != nullptr && skill < sheet->skills().size() ? &sheet->skills()[skill] : nullptr;
}

const StencilAssessment* StudioState::assessment() const {
  return subject_ && assessor_.answer() ? &*assessor_.answer() : nullptr;
}

void StudioState::redesign(Ui& ui, const char* label,
                           const std::function<void(StencilDesign&)>& change) const {
  if (!design_ || entry(ui) == nullptr) return;
  StencilDesign changed = *design_;
  if (!ui.attempt([&] { change(changed); }) || changed == *design_) return;
  ui.edit(label,
          [name = entry(ui)->name, changed](Scene& scene) { put_design(scene.stencils, name, changed); });
}

void StudioState::add_stencil(Ui& ui, const std::string& name, const StencilDesign& added) {
  ui.edit("Add stencil", [this, &ui, name, added](Scene& scene) {
    stencil = put_design(scene.stencils, unused_stencil_name(scene.stencils, name), added);
    page = StudioPage::paint;
    facing = added.drawings.size() == 1 ? added.drawings.front().facing : 90;
    ui.workspace = "Stencils";
  });
}

void StudioState::show_cast(Ui& ui, const std::function<bool(const SceneCast&)>& is_it,
                            const std::function<void(const Scene&, SceneCast&)>& make) {
  const std::vector<SceneCast>& casts = ui.scene().casts;
  ui.agent.reset();
  if (const auto found = std::ranges::find_if(casts, is_it); found != casts.end()) {
    go_to_cast(ui, found - casts.begin());
    return;
  }
  SceneCast cast{.cast = {.facing = 90}};
  make(ui.scene(), cast);
  const Box ground = find_room(ui.scene(), ui.frame(), middle_of_view(ui), cast);
  ui.add_cast(cast);
  ui.fly_to(ground.grown(std::max(length(ground.size()) * 0.3, 2 * ui.scene().grid.cell.width)));
}

std::string facing_text(double facing) { return fmt::format("{:.4g}°", facing); }

}  // namespace hitgrid::sandbox
