#include "panels/workspace.hpp"

#include "panels/casts/cost_panel.hpp"

namespace hitgrid::sandbox {

void Workspace::drawer(Ui& ui) { cost_panel(ui); }

Workspaces make_workspaces() {
  Workspaces all;
  for (const auto make : {make_casts_workspace, make_stencils_workspace, make_areas_workspace,
                          make_movement_workspace, make_profile_workspace}) {
    all.push_back(make());
  }
  return all;
}

}  // namespace hitgrid::sandbox
