#include "cli/commands.hpp"

namespace hitgrid::cli {

Command sync_command() { return {.name = "sync", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
