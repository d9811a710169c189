#pragma once

#include <vector>

#include "solvers/routine.hpp"

namespace hitgrid::sandbox {

/// The one that takes every agent to stand at `in_integers` of its position.
inline constexpr std::string_view integer_slots_routine = "wrong-integer-slots";
inline Vec2 in_integers(Vec2 position) { return {std::trunc(position.x), std::trunc(position.y)}; }

/// The one that is right for a game whose casts say `bodies` `none`.
inline constexpr std::string_view no_bodies_routine = "wrong-no-bodies";

/// Common bugs, each in a routine that is right in every other way. They are here to be compared against.
std::vector<Routine> known_wrong_routines();

}  // namespace hitgrid::sandbox
