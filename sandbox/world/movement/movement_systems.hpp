#pragma once

#include "world/system.hpp"

namespace hitgrid::sandbox {

inline Systems make_movement_systems() { return {}; }

}  // namespace hitgrid::sandbox
