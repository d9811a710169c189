#pragma once

#include "analysis/explain/ground_difference.hpp"
#include "panels/ui.hpp"
#include "render/sketch.hpp"

namespace hitgrid::sandbox {

/// Shades the ground on which A and B differ, so that a bug has a shape.
class DisagreementLayer {
 public:
  void draw(Ui& ui, Sketch& sketch);

 private:
  struct Shading {
    std::optional<GroundComparer::Question> question;
    GroundDifference ground;
  };

  std::shared_ptr<const Scene> scene_;
  std::uint64_t plugin_loads_ = 0;
  std::optional<GroundComparer> comparer_;
  std::vector<Shading> shadings_;  ///< One for each cast that is shaded.
};

}  // namespace hitgrid::sandbox
