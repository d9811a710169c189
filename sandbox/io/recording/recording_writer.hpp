#pragma once

#include "io/encounter/answers.hpp"

namespace hitgrid::io {

/// A recording of one cast of a log, with its answers and its doors, and of the agents in `slots` from
/// `seconds` before it meets them to `seconds` after it lands. Skills are spelt out and the conventions are
/// in the header, so it needs no flags but those for walls and stencils.
std::string write_recording(const Encounter& log, const Answers& answers, std::size_t cast,
                            std::span<const Slot> slots, double seconds, Conventions conventions);

}  // namespace hitgrid::io
