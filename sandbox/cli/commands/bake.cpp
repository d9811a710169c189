#include "cli/commands.hpp"

namespace hitgrid::cli {

Command bake_command() { return {.name = "bake", .summary = "Not built yet"}; }

}  // namespace hitgrid::cli
