#pragma once

#include "analysis/audit/audit.hpp"
#include "cli/command.hpp"

namespace hitgrid::cli {

/// The flags of `audit` that are only for `--log`.
std::vector<Flag> log_audit_flags();
void refuse_log_audit_flags(const Call& call);

/// `audit --log`, which streams.
Outcome audit_log(Call& call, const sandbox::AuditOptions& options);

/// `cast,agent,fault,gap`, and with `--details` also `reason`.
io::TableWriter fault_table(const Call& call);

}  // namespace hitgrid::cli
