#pragma once

#include "simulation/world.hpp"

namespace hitgrid::sandbox {

/// Turns the clock on the wall into steps, and stops when something worth a look happens.
class Playback {
 public:
  bool playing = true;
  double speed = 1;
  bool pause_on_disagreement = false;
  std::optional<Slot> pause_on_hit_of;
  /// While a stream goes on: it plays no further than this time, and does not pause at the log's end.
  std::optional<double> waits_at;
  /// Why it last paused by itself; cleared by the next step.
  std::string reason;

  /// Takes the steps that are due, or fewer if they would stall the window.
  void advance(World& world, double seconds, const LiveInput& input);
  void step(World& world, const LiveInput& input);

 private:
  double owed_steps_ = 0;
};

}  // namespace hitgrid::sandbox
