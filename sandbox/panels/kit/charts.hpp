#pragma once

#include "panels/kit/widgets.hpp"

namespace hitgrid::sandbox {

/// The room that a chart takes, claimed as one item. A size of 0 fills what is left.
Box chart_area(const char* id, Vec2 size = {});

/// A bar that fills `share` of the column, with the value over it.
void bar_cell(double share, Colour colour, std::string_view value);

/// The next of 1, 2, 5, 10, 20 and so on.
double round_up(double value);

struct Axis {
  double least = 0;
  double most = 1;
  bool logarithmic = false;
  std::function<std::string(double)> words;  ///< For the ticks; without it there are none.

  /// 0 at `least` and 1 at `most`.
  double share(double value) const;
};

/// A frame with ticks and rules, in which the caller draws through `at`.
class Plot {
 public:
  Plot(const char* id, Vec2 size, Axis x, Axis y);

  Vec2 at(double x, double y) const;
  const Box& box() const { return box_; }
  ImDrawList& list() const { return *ImGui::GetWindowDrawList(); }
  /// The mouse, while it is over the plot.
  std::optional<Vec2> mouse() const { return mouse_; }
  bool clicked() const { return clicked_; }
  void line(std::span<const Vec2> values, Colour colour, double width = 1.5) const;

 private:
  Axis x_;
  Axis y_;
  Box box_;
  std::optional<Vec2> mouse_;
  bool clicked_ = false;
};

}  // namespace hitgrid::sandbox
