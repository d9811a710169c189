#pragma once

#include "analysis/log/fault_log.hpp"
#include "simulation/step/frame.hpp"

namespace hitgrid::sandbox {

/// A cast that hit an agent, or nearly did.
struct CloseCast {
  std::size_t cast = 0;  ///< A place in the scene's casts.
  bool hit = false;      ///< By the recorded answers, or without any, by the hit rule.
  std::optional<FaultKind> fault;
  std::string words;  ///< "hit", "missed by 2.1", "behind a wall"
};

/// By time. A miss is near if it is a fault, if the server spared the agent, if only a wall, height or the
/// limit kept it from a hit, or if the gap is at most the agent's body or a tenth of the cast's size. The
/// frame places agents that have no track.
std::vector<CloseCast> close_casts(const Scene& scene, const Frame& frame, const FaultLog& faults, Slot slot);

/// A stretch of an agent's way. Between two of them it jumped, was gone or changed its map.
struct TrailPiece {
  io::MapName map;
  std::vector<std::pair<double, Vec2>> points;  ///< Times and places.
  bool jumped_to = false;                       ///< From the end of the piece before, on the same map.
};

std::vector<TrailPiece> trail_of(const io::Track& track, double from, double to);

/// That of the agent's nearest sample. Nothing if the log never places it.
std::optional<double> nearest_time_alive(const io::Track& track, double time);

}  // namespace hitgrid::sandbox
