#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {

void add_area_scenes(std::vector<SceneEntry>& /*entries*/) {}

}  // namespace hitgrid::sandbox
