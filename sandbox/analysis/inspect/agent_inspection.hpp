#pragma once

#include <hitgrid/hits/shot.hpp>

#include "analysis/explain/explanation.hpp"
#include "simulation/world.hpp"

namespace hitgrid::sandbox {

/// From the rim of the body to the shape's border, and so as long as the gap.
struct GapLine {
  Vec2 rim;
  Vec2 border;
};

/// All that there is to say of one cast and one agent in a world's frame.
struct AgentInspection {
  Explanation why;  ///< Its routine is the scene's B.
  std::optional<GapLine> gap_line;
  /// By name: every algorithm, any plugin, A and B, and the recorded answers.
  std::vector<std::pair<std::string, AgentAnswer>> answers;
  /// For a shot in flight: where the two first touch, or else come closest.
  std::optional<Touch> meeting{};
};

/// Those of side A.
CastWalls walls_met(const Scene& scene, const LiveCast& live);

/// Whether the agent exists in the frame, or may come to while the cast flies.
bool can_inspect(const World& world, const LiveCast& live, Slot slot);
AgentInspection inspect_agent(const World& world, const LiveCast& live, Slot slot);

/// Whether B is the recorded answers, and they leave the agent out for a reason of the server's own.
bool is_spared(const Scene& scene, const LiveCast& live, Slot slot);

/// A cast by its place in the scene, and an agent.
using CastAndAgent = std::pair<std::size_t, Slot>;

/// The next on which A and B disagree, after that agent or else from that cast on. Past the last comes the
/// first.
std::optional<CastAndAgent> next_disagreement(const Frame& frame, std::size_t cast,
                                              std::optional<Slot> agent);

}  // namespace hitgrid::sandbox
