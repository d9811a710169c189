#pragma once

#include "solvers/routine.hpp"

namespace hitgrid::sandbox {

/// Loads the library as the routine "plugin". Throws an InputError that names the file if it is unfit.
Routine plugin_routine(const std::string& path);

/// Whether version 1 of the interface has this kind of shape. The hit rule answers for a plugin where not.
constexpr bool plugins_know(ShapeKind kind) { return kind <= ShapeKind::target; }

}  // namespace hitgrid::sandbox
