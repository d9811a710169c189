#pragma once

#include "analysis/hunt/duel.hpp"

namespace hitgrid::sandbox {

/// The plainest trial that it can find on which the two still differ: no needless filter, round numbers, and
/// one agent unless the difference needs several. They must differ on `trial`.
Trial shrink(Duel& duel, Trial trial);

}  // namespace hitgrid::sandbox
