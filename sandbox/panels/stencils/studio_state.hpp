#pragma once

#include "analysis/stencils/assessment.hpp"
#include "base/background.hpp"
#include "document/stencil_design.hpp"
#include "io/encounter/skills.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

enum class StudioPage { paint, skills, crowd };

/// What the panels of the Stencils workspace share. None of it is the user's work, which is in the scene.
struct StudioState {
  StudioPage page = StudioPage::crowd;
  std::size_t stencil = 0;  ///< In the scene's library.
  std::size_t skill = 0;    ///< In the skill table.
  double facing = 90;       ///< The one on the stencil canvas.

  /// Settles the selection, and measures what the page shows. Call it in each frame, before the panels.
  void update(Ui& ui);

  /// Null when there is none. The design is null for a faulty table too.
  const io::NamedStencil* entry(const Ui& ui) const;
  const StencilDesign* design() const { return design_.get(); }
  const io::Skill* chosen_skill(const Ui& ui) const;

  /// What the page is about: the stencil on the stencil canvas, the skill or the cast.
  const std::optional<StencilSubject>& subject() const { return subject_; }
  /// Null without a subject. While `measuring`, it is of an earlier one.
  const StencilAssessment* assessment() const;
  const StencilSubject& assessed() const { return *assessor_.question(); }
  bool measuring() const { return measuring_; }
  /// Of a stencil of the library, while its list is shown. Null until it is measured.
  const StencilSummary* summary(std::size_t index) const;

  /// Changes the stencil on the stencil canvas. An InputError becomes a message.
  void redesign(Ui& ui, const char* label, const std::function<void(StencilDesign&)>& change) const;
  /// Adds a stencil, under another name if that is taken, and puts it on the stencil canvas.
  void add_stencil(Ui& ui, const std::string& name, const StencilDesign& added);
  /// Shows the first cast that `is_it`, or else the one that `make` adds.
  static void show_cast(Ui& ui, const std::function<bool(const SceneCast&)>& is_it,
                        const std::function<void(const Scene&, SceneCast&)>& make);

 private:
  std::optional<StencilSubject> subject_of_page(const Ui& ui) const;

  std::shared_ptr<const StencilDesign> design_;
  std::optional<StencilSubject> subject_;
  LatestAnswer<StencilSubject, StencilAssessment> assessor_{assess_stencil};
  bool measuring_ = false;
  std::size_t library_size_ = 0;
  LatestAnswer<std::vector<StencilSubject>, std::vector<StencilSummary>> summaries_{summarise_stencils};
};

/// "22.5°"
std::string facing_text(double facing);

}  // namespace hitgrid::sandbox
