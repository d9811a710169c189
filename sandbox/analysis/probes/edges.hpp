#pragma once

#include <functional>

#include "analysis/probes/probes.hpp"
#include "io/encounter/encounter.hpp"

namespace hitgrid::sandbox {

/// Hands over the probes of each cast in turn, with its map, and those of casts that cover the same ground
/// once. `target` casts are skipped with a notice. More than the limit of agents is refused before the first
/// is handed over.
void probe_casts(const io::Encounter& encounter, const ProbeOptions& options, io::Notices& notices,
                 const std::function<void(const Agent&, io::MapName)>& take);

}  // namespace hitgrid::sandbox
