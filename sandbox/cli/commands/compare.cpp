#include "cli/commands.hpp"

namespace hitgrid::cli {

Command compare_command() { return {.name = "compare", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
