#pragma once

#include "simulation/fight.hpp"
#include "simulation/frame_comparison.hpp"
#include "simulation/history.hpp"
#include "simulation/step/agent_placer.hpp"
#include "simulation/step/timeline.hpp"

namespace hitgrid::sandbox {

/// A scene in motion. After every call, `frame` holds the answers for the current step.
class World {
 public:
  World(const Routines& routines, Profiler& profiler);

  /// Starts afresh, at the scene's opening step.
  void open(std::shared_ptr<const Scene> scene);
  /// Takes a later part of the same stream, and stays at the same time if that has it.
  void carry_on(std::shared_ptr<const Scene> scene, std::optional<std::size_t> selected_cast);
  /// Takes an edit of the same scene. Edits hold for all steps, so a rewind shows what they would have done.
  void change(std::shared_ptr<const Scene> scene, std::optional<std::size_t> selected_cast);
  /// Goes one step on, or first to each later cast within this step, since each meets the agents at its own
  /// moment. A step that has been played before uses the input that it had then.
  void step(const LiveInput& input);
  /// Lets a cast that follows the mouse do so while paused on the newest step.
  void point(Vec2 mouse);
  /// To the nearest step within reach.
  void seek(std::int64_t step);
  /// To any time, even one that has not been played yet or is too long ago to rewind to.
  void jump_to(double time);
  /// For when a routine's code has changed under its name.
  void restart_routines();

  const Scene& scene() const { return *scene_; }
  const std::shared_ptr<const Scene>& shared_scene() const { return scene_; }
  const Frame& frame() const { return frame_; }
  /// Changes whenever the frame may have.
  std::uint64_t revision() const { return revision_; }
  const Routines& routines() const { return routines_; }
  const Timeline& timeline() const { return timeline_; }
  const History& history() const { return history_; }
  const FrameComparison& comparison() const { return comparison_; }

  /// The steps that `seek` can reach.
  std::int64_t first_step() const;
  std::int64_t last_step() const;
  bool at_end_of_log() const { return timeline_.last_step() == frame_.step && !later_moment(); }

  /// With a recording's doors as the selected cast meets them, or else as they stand at this time.
  std::shared_ptr<const io::MapWalls> walls_now() const;
  Vec2 heading(Slot slot) const { return placer_.heading(*scene_, frame_, slot); }
  /// Around the agents and casts, or without any, the areas.
  Box bounds() const;
  /// The true positions under `exact`, if A or B is that; else null.
  const AgentIndex* exact_index() const;

  template <class Kind>
  const Kind& system() const {
    for (const auto& candidate : systems_) {
      if (const auto* found = dynamic_cast<const Kind*>(candidate.get())) return *found;
    }
    throw std::logic_error("a system is missing from make_systems");
  }

 private:
  /// How the world comes to a moment.
  enum class Arrival { next_step, later_in_step, again };

  std::optional<LogMoment> selected_moment(std::int64_t step) const;
  LogMoment first_moment(std::int64_t step) const;
  std::optional<LogMoment> later_moment() const;
  void move(std::int64_t step, LogMoment moment, Arrival arrival);
  void redo_frame(LogMoment moment);
  void answer();
  bool remembers() const;

  const Routines& routines_;
  Profiler& profiler_;
  std::shared_ptr<const Scene> scene_;
  std::optional<std::size_t> selected_cast_;
  Timeline timeline_;
  AgentPlacer placer_;
  Systems systems_;
  bool systems_outdated_ = false;  ///< They remember steps that were played before an edit.
  History history_;
  Fight fight_{timeline_, history_};
  FrameComparison comparison_;
  Frame frame_;
  LogMoment moment_;  ///< Of the frame.
  std::uint64_t revision_ = 0;
};

}  // namespace hitgrid::sandbox
