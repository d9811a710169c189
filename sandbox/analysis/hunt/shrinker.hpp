#pragma once

#include "analysis/hunt/solver_pair.hpp"

namespace hitgrid::sandbox {

/// The plainest case that it can find on which the two still differ: no needless filter, round numbers, and
/// one agent unless the difference needs several. They must differ on `case`.
HitCase shrink(SolverPair& pair, HitCase hit_case);

}  // namespace hitgrid::sandbox
