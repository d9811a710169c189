#pragma once

#include "analysis/audit/audit.hpp"

namespace hitgrid::sandbox {

/// The one habit or bug that explains most faults of a log's shots in flight, if there is one. The other
/// guesses hold agents still, and so cannot be tried on those.
std::optional<Cause> explain_flights(const io::Encounter& log, const io::Answers& answers,
                                     std::span<const Fault> faults);

}  // namespace hitgrid::sandbox
