#include "cli/commands.hpp"

namespace hitgrid::cli {

Command edges_command() { return {.name = "edges", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
