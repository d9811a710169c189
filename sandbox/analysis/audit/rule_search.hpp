#pragma once

#include "analysis/audit/server_rule.hpp"

namespace hitgrid::sandbox {

/// The rule that fits the server's answers best. A bug can hide a rule or pass for one, so each rule is
/// judged together with the bug that suits it best in each kind of shape.
ServerRule find_rule(const SampledCases& cases);

}  // namespace hitgrid::sandbox
