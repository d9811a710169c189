#include "cli/commands.hpp"

namespace hitgrid::cli {

Command areas_command() { return {.name = "areas", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
