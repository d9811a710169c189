#include "cli/commands.hpp"

namespace hitgrid::cli {

Command hunt_command() { return {.name = "hunt", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
