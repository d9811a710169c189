#pragma once

#include "solvers/routine.hpp"

namespace hitgrid::sandbox {

/// The known-wrong routines for shots. They answer every other shape as `exact` does.
std::vector<Routine> wrong_shot_routines();

}  // namespace hitgrid::sandbox
