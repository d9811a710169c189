#pragma once

#include <map>

#include "analysis/audit/audit_sample.hpp"
#include "analysis/audit/faults.hpp"

namespace hitgrid::sandbox {

struct Diagnosis {
  /// Another convention and the server's rule come first, and then the bugs, shape by shape.
  std::vector<Cause> causes;
  /// The encounter under those first ones, unless they are the ones that the audit was given.
  std::optional<io::Encounter> as_served;
  /// How many sampled faults no cause explains, by cast.
  std::map<std::size_t, std::size_t> unexplained;
  BorderlineFaults borderline;  ///< Unexplained too, but not counted there.
};

/// What would give the user's answers.
Diagnosis diagnose(const AuditSample& sample, const io::Encounter& encounter, const AuditOptions& options);

}  // namespace hitgrid::sandbox
