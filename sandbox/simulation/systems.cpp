#include "simulation/areas/area_system.hpp"
#include "simulation/movement/movement_systems.hpp"

namespace hitgrid::sandbox {

Systems make_systems() {
  Systems systems = make_movement_systems();
  systems.push_back(std::make_unique<AreaSystem>());
  return systems;
}

}  // namespace hitgrid::sandbox
