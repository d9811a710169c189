#pragma once

#include "cli/command.hpp"

namespace hitgrid::cli {

Command hits_command();
Command compare_command();
Command advise_command();
Command edges_command();
Command audit_command();
Command fit_command();
Command hunt_command();
Command replay_command();
Command bake_command();
Command stencil_command();
Command fidelity_command();
Command areas_command();
Command locate_command();
Command visits_command();
Command sync_command();
Command formation_command();

}  // namespace hitgrid::cli
