#include "cli/commands.hpp"

namespace hitgrid::cli {

Command formation_command() { return {.name = "formation", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
