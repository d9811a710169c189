#include "cli/commands.hpp"

namespace hitgrid::cli {

Command replay_command() { return {.name = "replay", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
