#include "cli/commands.hpp"

namespace hitgrid::cli {

Command visits_command() { return {.name = "visits", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
