#pragma once

#include "simulation/movement/squad.hpp"
#include "simulation/routes/scene_walls.hpp"
#include "simulation/routes/walking_ground.hpp"
#include "simulation/step/system.hpp"

namespace hitgrid::sandbox {

/// A squad of the scene as it stands in one step.
struct LiveSquad {
  Slot first = 0;  ///< The agent who is member 0. The others follow, those who have left too.
  Squad squad;
  bool arrived = true;
};

/// Appends the members of the scene's squads to the frame, where their orders have brought them. Members
/// slide along walls, and stop short of a slot that they cannot reach that way.
class SquadSystem final : public System {
 public:
  void update(const Scene& scene, Frame& frame, bool stepped, Profiler& profiler) override;
  bool remembers(const Scene& /*scene*/) const override { return false; }
  std::unique_ptr<System> clone() const override { return std::make_unique<SquadSystem>(*this); }
  std::size_t memory_bytes() const override;

  /// In the order of the scene's.
  const std::vector<LiveSquad>& squads() const { return squads_; }
  std::optional<std::size_t> squad_of(Slot member) const;

 private:
  /// An order, and the squad at the moment when it is given. Members are numbered from 0.
  struct Leg {
    SquadOrder order;
    Squad squad;
    std::vector<Agent> start;
    std::vector<WalkPath> paths;  ///< By place in the squad; empty unless a wall is in someone's way.
  };
  /// The legs that have been worked out so far, and what they were worked out from.
  struct LegCache {
    std::uint32_t size = 0;
    double speed = 0;
    double body = 0;
    SceneWalls walls;
    std::vector<Leg> legs;
  };

  static const Leg& leg_at(LegCache& cache, const SquadPlan& plan, const SceneWalls& walls,
                           std::int64_t step);
  static bool walk(const Leg& leg, double speed, std::int64_t step, std::span<Agent> members);

  std::vector<LiveSquad> squads_;
  /// Only saves work, so clones share it.
  std::shared_ptr<std::vector<LegCache>> caches_ = std::make_shared<std::vector<LegCache>>();
};

}  // namespace hitgrid::sandbox
