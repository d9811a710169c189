#pragma once

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// Something to show a colleague: the canvas as a picture, and an explanation as text.
class Sharing {
 public:
  void add_actions(Ui& ui, std::vector<Action>& actions, bool has_canvas);

  /// A picture takes two frames, which are drawn but not shown: one for the canvas and one for its verdict.
  bool taking_picture() const { return !path_.empty(); }
  /// Each frame, after the canvas.
  void show(Ui& ui);
  /// Hands over such a frame.
  void take_frame(Ui& ui, const Picture& window, double pixel_ratio);

 private:
  std::string path_;
  Box wanted_;  ///< The part of this frame to keep.
  std::optional<Picture> canvas_;
};

}  // namespace hitgrid::sandbox
