#pragma once

#include "analysis/sync/policy_table.hpp"
#include "base/background.hpp"
#include "simulation/movement/squad_system.hpp"
#include "simulation/movement/sync_sample.hpp"
#include "simulation/step/agent_placer.hpp"
#include "simulation/step/timeline.hpp"

namespace hitgrid::sandbox {

/// What the scene's policy costs with only some of the agents on the same ground. Messages are a second's.
struct CrowdPoint {
  double agents = 0;
  double messages = 0;
  double messages_to_all = 0;
};

struct SyncFindings {
  double seconds = 0;  ///< Of movement, counted so far.
  std::vector<PolicyRow> rows;
  std::uint64_t true_hits = 0;
  std::vector<CrowdPoint> growth;  ///< By rising crowd.
  bool sampled = false;
  double latency = 0;
  double progress = 0;  ///< From 0 to 1.

  double per_second(std::uint64_t total) const {
    return seconds > 0 ? static_cast<double>(total) / seconds : 0;
  }
};

/// Plays a scene apart from the one on screen, a little at a time, and runs all policies on it: ten seconds
/// of a crowd, or a log from its start.
class SyncStudy {
 public:
  static constexpr std::size_t most_studied = 2000;
  static constexpr std::int64_t crowd_steps = 10 * steps_per_second;
  static constexpr std::int64_t most_log_steps = 600 * steps_per_second;

  /// Casts that follow the mouse stay at `mouse`.
  SyncStudy(Scene scene, Vec2 mouse);

  /// Plays for about this long, and at least one step. Throws InputError for a cast that cannot be answered.
  void advance(double ms);
  bool done() const { return next_step_ >= end_step_; }
  SyncFindings findings() const;

 private:
  void play_step();
  std::vector<Cast> casts_by_lane(std::vector<io::MapName>& maps) const;

  Scene scene_;
  Timeline timeline_;
  AgentPlacer placer_;
  SquadSystem squads_;
  Frame frame_;
  SyncSample sample_;
  PolicyTable table_;
  std::vector<SyncMeter> shares_;  ///< Ever more of the agents, short of all.
  std::int64_t next_step_ = 0;
  std::int64_t first_counted_ = 0;
  std::int64_t end_step_ = 0;
  bool sampled_ = false;
};

struct SyncQuestion {
  std::shared_ptr<const Scene> scene;
  Vec2 mouse;

  /// The mouse stays where it was when the scene was first asked about.
  friend bool operator==(const SyncQuestion& a, const SyncQuestion& b) { return a.scene == b.scene; }
};

/// A whole study, for the background.
SyncFindings study_sync(const SyncQuestion& question, const Progress<SyncFindings>& progress);

}  // namespace hitgrid::sandbox
