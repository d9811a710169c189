#pragma once

#include "analysis/audit/audit_sample.hpp"

namespace hitgrid::sandbox {

/// The other convention, or for each kind of shape the known-wrong routines, that would give the user's
/// answers.
std::vector<Cause> diagnose(const AuditSample& sample, const AuditOptions& options);

}  // namespace hitgrid::sandbox
