#pragma once

#include "panels/stencils/studio_state.hpp"

namespace hitgrid::sandbox {

/// Around the selected cast: how likely a stencil is to get each spot wrong.
class HeatLayer {
 public:
  void draw_under(Ui& ui, Sketch& sketch);
  void fields(Ui& ui, const StudioState& studio);

 private:
  bool all_facings_ = false;
  LatestAnswer<HeatQuestion, ErrorMap> map_{heat_of};
  std::optional<std::size_t> cast_;  ///< Whose map was last up to date.
  std::optional<HeatQuestion> pictured_;
  std::shared_ptr<const Picture> picture_;
};

}  // namespace hitgrid::sandbox
