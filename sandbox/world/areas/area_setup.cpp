#include "world/areas/area_setup.hpp"

#include "world/saving/archive.hpp"

namespace hitgrid::sandbox {

void validate(const AreaSetup& /*setup*/) {}

void describe(Archive& archive, AreaSetup& setup) {
  std::vector<Area> areas = *setup.list;
  archive.list("area", areas, [&](Area& area) {
    archive.field("id", area.id);
    archive.field("name", area.name);
    archive.field("vertices", area.vertices);
  });
  if (archive.reading()) setup.list = std::make_shared<const std::vector<Area>>(std::move(areas));
}

}  // namespace hitgrid::sandbox
