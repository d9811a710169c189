#include "cli/commands.hpp"

namespace hitgrid::cli {

std::vector<Command> commands() {
  return {
      hits_command(),       //
      compare_command(),    //
      advise_command(),     //
      edges_command(),      //
      audit_command(),      //
      fit_command(),        //
      hunt_command(),       //
      replay_command(),     //
      bake_command(),       //
      stencil_command(),    //
      fidelity_command(),   //
      areas_command(),      //
      locate_command(),     //
      visits_command(),     //
      sync_command(),       //
      formation_command(),  //
  };
}

}  // namespace hitgrid::cli
