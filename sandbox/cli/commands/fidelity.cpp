#include "cli/commands.hpp"

namespace hitgrid::cli {

Command fidelity_command() { return {.name = "fidelity", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
