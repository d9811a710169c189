#pragma once

#include <hitgrid/areas/area.hpp>
#include <memory>
#include <vector>

namespace hitgrid::sandbox {

class Archive;

/// The areas' part of a scene.
struct AreaSetup {
  /// Never null. An edit replaces the list, so the pointer tells whether it changed.
  std::shared_ptr<const std::vector<Area>> list = std::make_shared<const std::vector<Area>>();
};

void validate(const AreaSetup& setup);
void describe(Archive& archive, AreaSetup& setup);

}  // namespace hitgrid::sandbox
