#pragma once

#include <hitgrid/hits/cast.hpp>

namespace hitgrid::sandbox {

/// The cast and the agent seen from the side, as an item of a panel. Nothing unless height bounds the cast.
void side_view(const Cast& whole, const Agent& agent);

}  // namespace hitgrid::sandbox
