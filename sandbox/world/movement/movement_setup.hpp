#pragma once

namespace hitgrid::sandbox {

class Archive;

/// Position sync and squads in a scene.
struct MovementSetup {};

inline void validate(const MovementSetup& /*setup*/) {}
inline void describe(Archive& /*archive*/, MovementSetup& /*setup*/) {}

}  // namespace hitgrid::sandbox
