#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {

void add_movement_scenes(std::vector<SceneEntry>& /*entries*/) {}

}  // namespace hitgrid::sandbox
