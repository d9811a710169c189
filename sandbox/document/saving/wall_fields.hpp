#pragma once

#include "document/wall_setup.hpp"

/// The `[walls]` table of a scene file.
namespace hitgrid::sandbox {

void describe(Archive& archive, WallSetup& setup);
void describe(Archive& archive, MapPicture& picture);

}  // namespace hitgrid::sandbox
