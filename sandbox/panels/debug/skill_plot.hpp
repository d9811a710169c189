#pragma once

#include "analysis/audit/skill_fit.hpp"
#include "base/background.hpp"
#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// A dialog with all of one skill's recorded hits and misses in the cast's own frame, over its declared shape
/// and the one that fits them best.
class SkillPlot {
 public:
  /// On the skill of the selected cast.
  void open(const Ui& ui);
  void show(Ui& ui);

 private:
  struct Fitted {
    std::vector<std::string> names;
    std::size_t chosen = 0;
    std::optional<SkillFit> fit;  ///< Absent if the scene has no skill to plot.
  };

  void start(std::optional<std::size_t> skill, std::optional<std::size_t> cast);
  /// The point that was clicked, or null.
  const SkillPoint* plot(const Ui& ui, const SkillFit& fit) const;

  bool open_ = false;
  std::shared_ptr<const Scene> scene_;
  Background<Fitted> job_;
  std::optional<Fitted> fitted_;
};

}  // namespace hitgrid::sandbox
