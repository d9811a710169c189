#pragma once

#include "analysis/stencils/stencil_preview.hpp"
#include "panels/ui.hpp"
#include "render/sketch.hpp"

namespace hitgrid::sandbox {

/// The casts on the canvas: their cells under the crowd, and their outlines and verdicts over it.
class CastLayer {
 public:
  void draw_under(Ui& ui, Sketch& sketch);
  static void draw_over(Ui& ui, Sketch& sketch);

 private:
  StencilPreview preview_;
};

/// Its name, or else its shape and id.
std::string title_of(const SceneCast& cast);
Colour colour_of(const SceneCast& cast);
/// With that many digits, but without what is only rounding.
std::string gap_text(double gap, int digits);

}  // namespace hitgrid::sandbox
