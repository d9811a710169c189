#include "cli/commands.hpp"

namespace hitgrid::cli {

Command audit_command() { return {.name = "audit", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
