#include "cli/commands.hpp"

namespace hitgrid::cli {

Command stencil_command() { return {.name = "stencil", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
