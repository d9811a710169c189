#pragma once

#include "io/text/interned_text.hpp"

namespace hitgrid::io {

/// The map that an agent, a cast or a wall is on. Blank matches every map.
using MapName = InternedText;

/// Whether two things can meet: they are on one map, or either has none.
constexpr bool maps_match(MapName a, MapName b) { return a == b || a.blank() || b.blank(); }

}  // namespace hitgrid::io
