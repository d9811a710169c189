#pragma once

#include "cli/command.hpp"
#include "document/scene.hpp"
#include "io/encounter/encounter.hpp"
#include "solvers/routine.hpp"

namespace hitgrid::cli {

struct SceneInput {
  std::shared_ptr<const sandbox::Scene> scene;  ///< The encounter's casts point into it.
  /// A whole log, or else the step on which the scene opens, with all of the crowd's own casts.
  io::Encounter encounter;
};

/// The scene that `--scene` names, under any `--agents`, `--seed`, `--cell`, `--directions` and `--rule`.
SceneInput read_scene_input(const Call& call, const sandbox::Routines& routines);

}  // namespace hitgrid::cli
