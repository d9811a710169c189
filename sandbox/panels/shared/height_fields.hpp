#pragma once

#include "panels/ui.hpp"

/// Each returns true in a frame in which the user changed a value.
namespace hitgrid::sandbox {

/// A section with the cast's elevation, how far it reaches above and below, and its sight.
bool height_and_sight_fields(const Ui& ui, Cast& cast);
bool agent_height_fields(const Ui& ui, Agent& agent);
/// The `min_z` and `max_z` of a wall or an area.
bool z_range_fields(const Ui& ui, double& min_z, double& max_z);

}  // namespace hitgrid::sandbox
