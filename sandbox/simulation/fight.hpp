#pragma once

#include <hitgrid/hits/shot.hpp>

#include "simulation/history.hpp"
#include "simulation/movement/squad_system.hpp"
#include "simulation/step/agent_placer.hpp"
#include "simulation/step/schedule.hpp"
#include "simulation/step/timeline.hpp"

namespace hitgrid::sandbox {

/// Works out the scheduled casts of a step. That is a function of the scene and the step alone, so a rewind
/// or an edit needs no replay: it places the agents of earlier steps again, and keeps results only to save
/// time.
class Fight {
 public:
  Fight(const Timeline& timeline, const History& history) : timeline_(timeline), history_(history) {}

  /// Fills the frame's `uses`, and adds to its `casts` those that hit in this step.
  void update(const std::shared_ptr<const Scene>& scene, std::optional<std::size_t> selected, Frame& frame);
  /// For when an input that it has used changes.
  void forget() { records_.clear(); }

 private:
  struct Record {
    UseSteps steps;
    std::int64_t placed_in = -1;
    std::optional<LiveCast> live;
    std::optional<Shot> shot;
    std::optional<std::int64_t> judged_to;  ///< `hits` is complete up to this step.
    std::vector<TimedHit> hits;
  };
  using Records = std::map<std::pair<std::size_t, std::int64_t>, Record>;  ///< By cast and first step.

  const Frame& frame_at(std::int64_t step);
  void place(std::size_t index, std::int64_t step, Record& record);
  void judge(Record& record);
  void fly_shots_to(std::int64_t step);
  void add_to_frame(Record& record, Frame& frame);

  const Timeline& timeline_;
  const History& history_;
  std::shared_ptr<const Scene> scene_;
  Records records_;

  AgentPlacer placer_;
  SquadSystem squads_;
  Profiler unread_profiler_;
  Frame past_;
  bool past_is_placed_ = false;
  AgentIndex index_;
};

}  // namespace hitgrid::sandbox
