#pragma once

#include <vector>

#include "world/routines/routine.hpp"

namespace hitgrid::sandbox {

/// Ten common bugs, each in a routine that is right in every other way. They are here to be compared against.
std::vector<Routine> known_wrong_routines();

}  // namespace hitgrid::sandbox
