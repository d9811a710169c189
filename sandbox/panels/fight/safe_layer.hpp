#pragma once

#include "analysis/fight/safe_ground.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// Shades the safe ground, and rings those who stand outside it.
class SafeLayer {
 public:
  void draw(Ui& ui, Sketch& sketch);
  /// Its body and its count, while the layer is on.
  void fields(Ui& ui) const;
  bool shown() const { return shown_; }

 private:
  SafeGround ground_;
  std::shared_ptr<const Picture> picture_;
  bool shown_ = false;
};

}  // namespace hitgrid::sandbox
