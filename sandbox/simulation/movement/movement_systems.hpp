#pragma once

#include "simulation/step/system.hpp"

namespace hitgrid::sandbox {

/// Squads, then sync, so that the members send their positions too.
Systems make_movement_systems();

}  // namespace hitgrid::sandbox
