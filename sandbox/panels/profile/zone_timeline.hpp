#pragma once

#include "base/profiler.hpp"

namespace hitgrid::sandbox {

/// One frame's nested zones along its length. The wheel zooms in at the mouse, and a drag pans.
class ZoneTimeline {
 public:
  void show(const FrameTimes& frame);

 private:
  double start_ = 0;  ///< The part in view, as shares of the frame.
  double span_ = 1;
};

}  // namespace hitgrid::sandbox
