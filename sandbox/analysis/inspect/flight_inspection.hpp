#pragma once

#include "analysis/inspect/agent_inspection.hpp"

namespace hitgrid::sandbox {

/// Whether it is a shot that flies on among the moving agents of a log, and this agent is one of them.
bool meets_in_flight(const Scene& scene, const LiveCast& live, Slot slot);

/// The hit rule's part of an inspection, for such a shot. It is measured where the two first touch, or else
/// where they come closest.
AgentInspection inspect_flight(const Scene& scene, const LiveCast& live, Slot slot);

}  // namespace hitgrid::sandbox
