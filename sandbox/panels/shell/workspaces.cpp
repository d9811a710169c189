#include "panels/shell/shell.hpp"

#include "panels/areas/areas_workspace.hpp"
#include "panels/casts/casts_workspace.hpp"
#include "panels/movement/movement_workspace.hpp"
#include "panels/profile/profile_workspace.hpp"
#include "panels/stencils/stencils_workspace.hpp"

namespace hitgrid::sandbox {

Workspaces make_workspaces() {
  Workspaces all;
  for (const auto make : {make_casts_workspace, make_stencils_workspace, make_areas_workspace,
                          make_movement_workspace, make_profile_workspace}) {
    all.push_back(make());
  }
  return all;
}

}  // namespace hitgrid::sandbox
