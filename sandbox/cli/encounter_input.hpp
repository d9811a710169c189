#pragma once

#include <hitgrid/io/encounter.hpp>

#include "cli/command.hpp"

namespace hitgrid::cli {

/// `--agents` or `--tracks` with `--rewind`; `--casts`, `--skills` and `--stencils`. Not `bake_flags`.
std::vector<Flag> encounter_flags();

/// Reads the files that those flags name.
io::Encounter read_encounter(Call& call);

}  // namespace hitgrid::cli
