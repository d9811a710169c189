#pragma once

#include <functional>

#include "analysis/answers/hit_case.hpp"

namespace hitgrid::sandbox {

/// The agents of a case on which two routines differ in the way that is sought, rising.
using Differences = std::function<std::vector<Slot>(const HitCase&)>;

/// The plainest case that it can find with such a difference: no needless filter, round numbers, and one
/// agent unless the difference needs several. `hit_case` must have one.
HitCase shrink(const Differences& differences, HitCase hit_case);

}  // namespace hitgrid::sandbox
