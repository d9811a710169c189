#include "simulation/movement/movement_systems.hpp"

#include "simulation/movement/squad_system.hpp"
#include "simulation/movement/sync_system.hpp"

namespace hitgrid::sandbox {

Systems make_movement_systems() {
  Systems systems;
  systems.push_back(std::make_unique<SquadSystem>());
  systems.push_back(std::make_unique<SyncSystem>());
  return systems;
}

}  // namespace hitgrid::sandbox
