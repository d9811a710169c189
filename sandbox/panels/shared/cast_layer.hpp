#pragma once

#include "analysis/stencils/stencil_preview.hpp"
#include "panels/ui.hpp"
#include "render/sketch.hpp"

namespace hitgrid::sandbox {

/// In a scene of no more agents than this, each one matters and is named.
inline constexpr std::size_t most_named_agents = 60;

/// The places of the agents that nothing may hide: the selected one, and all of a small scene.
std::vector<Vec2> agents_to_keep_clear(const Ui& ui);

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
