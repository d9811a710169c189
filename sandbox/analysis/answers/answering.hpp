#pragma once

#include "io/encounter/answers.hpp"
#include "solvers/routine.hpp"

namespace hitgrid::sandbox {

/// Whom each cast hits according to the routine. In a log, a cast meets the agents as they stood at its time
/// less the rewind, and only those on its map. A cast that the routine refuses throws an InputError with the
/// cast's line.
io::Answers answer_casts(const io::Encounter& encounter, const Routine& routine, const BakeOptions& grid,
                         Executor* executor = nullptr);

/// The same by the hit rule, under the encounter's own tile line. The grid matters only to authored stencils.
io::Answers true_answers(const io::Encounter& encounter, const BakeOptions& grid,
                         Executor* executor = nullptr);

/// Says which of the encounter's shapes the routine has no answer of its own for.
void note_exact_answers(const io::Encounter& encounter, const Routine& routine, io::Notices& notices);

/// What a tile line is held against.
io::Answers answers_with_exact_lines(const io::Encounter& encounter, const BakeOptions& grid,
                                     Executor* executor = nullptr);

}  // namespace hitgrid::sandbox
