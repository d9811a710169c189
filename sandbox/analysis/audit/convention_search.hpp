#pragma once

#include "analysis/audit/server_rule.hpp"

namespace hitgrid::sandbox {

struct OtherConvention {
  Cause cause;
  io::Encounter encounter;  ///< As read under it.
};

/// Reads the files in every other way that their flags allow, and gives the way that fits the answers best
/// under `rule`, if that explains most faults.
std::optional<OtherConvention> find_convention(const AuditSample& sample, const io::Encounter& encounter,
                                               const ServerRule& rule, const AuditOptions& options);

}  // namespace hitgrid::sandbox
