#pragma once

#include "panels/stencils/stencil_view.hpp"
#include "panels/stencils/studio_state.hpp"

namespace hitgrid::sandbox {

/// The sheet of cells on which one facing of a stencil is painted, and its tools.
class StencilCanvas {
 public:
  /// The studio must have a design.
  void show(Ui& ui, const StudioState& studio);
  void add_actions(std::vector<Action>& actions, bool enabled);
  void refit() { fitted_.reset(); }

 private:
  enum class Tool { paint, erase, anchor };

  /// The view is fitted anew when one of these changes.
  struct Fitted {
    std::string name;
    double facing;
    CellSize cell;
    Box viewport;

    friend bool operator==(const Fitted&, const Fitted&) = default;
  };

  void toolbar();
  void steer(const Ui& ui, const StudioState& studio, const Box& area);
  void use_tool(Ui& ui, const StudioState& studio, Cell under_mouse);
  void draw(Ui& ui, const StudioState& studio, std::optional<Cell> under_mouse);
  BrushStroke stroke(const StudioState& studio, Cell from, Cell to, bool erases) const;

  Tool tool_ = Tool::paint;
  bool mirrors_ = false;
  bool shows_errors_ = false;
  Camera camera_;
  std::optional<Fitted> fitted_;
  bool steered_ = false;  ///< By the user, whose view then stays as it is.
  std::optional<Cell> brush_at_;
  LatestAnswer<HeatQuestion, ErrorMap> heat_{heat_of};
};

}  // namespace hitgrid::sandbox
