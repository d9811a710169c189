#pragma once

#include "solvers/routine.hpp"

namespace hitgrid::sandbox {

/// Loads the library as the routine "plugin". Throws an InputError that names the file if it is unfit.
Routine plugin_routine(const std::string& path);

}  // namespace hitgrid::sandbox
