#pragma once

#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// Walls that are kept alive, so that comparing pointers tells whether they were edited.
using SceneWalls = std::shared_ptr<const Walls>;

/// Those that the scene's crowd, squads and walker meet. Null if there are none.
inline SceneWalls walls_of_scene(const Scene& scene) { return {scene.walls.set, scene.walls_on({})}; }

}  // namespace hitgrid::sandbox
