#include "cli/commands.hpp"

namespace hitgrid::cli {

Command locate_command() { return {.name = "locate", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
