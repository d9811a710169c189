#pragma once

#include "analysis/inspect/sight_study.hpp"
#include "panels/ui.hpp"
#include "render/sketch.hpp"

namespace hitgrid::sandbox {

/// What walls and height do to the selected cast: in the inspector, and as lines on the canvas.
class SightPanel {
 public:
  /// Whom they spare, and how the tile lines differ.
  void summary(Ui& ui);
  /// The pairs that are not mutual, and the lines to the selected agent.
  void draw(Ui& ui, Sketch& sketch);

 private:
  const SightStudy& study(const Ui& ui);

  std::pair<std::uint64_t, std::optional<std::size_t>> asked_;
  SightStudy study_;
};

}  // namespace hitgrid::sandbox
