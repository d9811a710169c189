#include "cli/commands.hpp"

namespace hitgrid::cli {

Command hits_command() { return {.name = "hits", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
