#pragma once

#include <deque>

#include "simulation/step/system.hpp"

namespace hitgrid::sandbox {

/// What a rewind needs beyond the scene: each step's input, and copies of the systems now and then.
class History {
 public:
  static constexpr std::int64_t kept_steps = 120 * steps_per_second;
  static constexpr std::size_t memory_limit = std::size_t{256} << 20;

  struct Keyframe {
    std::int64_t step = 0;
    Systems systems;
    std::size_t bytes = 0;
    bool outdated = false;  ///< It remembers steps that were played before an edit.
  };

  /// Starts at `step`. The steps before it count as having had the same input.
  explicit History(std::int64_t step = 0, const LiveInput& input = {});

  std::int64_t first_step() const { return std::max<std::int64_t>(0, last_step_ - kept_steps); }
  std::int64_t last_step() const { return last_step_; }
  const LiveInput& input_at(std::int64_t step) const;
  /// Sets the input of the last step, or of a later one, which becomes the last.
  void record(std::int64_t step, const LiveInput& input);

  /// Copies the systems if a copy is due. To stay within the limit it keeps fewer, further apart.
  void offer(std::int64_t step, const Systems& systems, bool outdated = false);
  /// The latest at or before the step, or null.
  const Keyframe* keyframe_for(std::int64_t step) const;
  /// For an edit, with which the steps would have gone differently.
  void outdate_keyframes();
  /// The copy to play `step` from, or null to start new systems at `warm_up_start`. An outdated one is used
  /// only from before then, for what lasts longer than a warm-up, such as where the walker was steered. The
  /// outdated ones after it are dropped, for playing to replace.
  const Keyframe* start_for(std::int64_t step, std::int64_t warm_up_start);

  std::size_t memory_bytes() const;

 private:
  std::int64_t last_step_;
  std::deque<LiveInput> inputs_;
  std::map<std::int64_t, Keyframe> keyframes_;
  std::int64_t spacing_ = steps_per_second / 2;
};

Systems clone(const Systems& systems);

}  // namespace hitgrid::sandbox
