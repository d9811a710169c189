#include "cli/commands.hpp"

namespace hitgrid::cli {

Command advise_command() { return {.name = "advise", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
