#pragma once

#include "document/scene.hpp"
#include "render/camera.hpp"

namespace hitgrid::sandbox {

enum class Grip { move, aim, turn, radius, inner, angle, length, width, back };

struct Handle {
  Grip grip;
  Vec2 at;
};

const char* name_of(Grip grip);

/// Where the cast stands, or for a throw out of range, would.
Pose shown_pose(const Cast& cast);

/// The handles of a cast as it stands. `margin` keeps the turning one clear of the rest.
std::vector<Handle> handles_of(const Cast& cast, double margin);

/// Changes the stored cast so that the handle of `live`, which spin and anchor have moved, comes to the
/// point.
void drag_handle(SceneCast& stored, const Cast& live, Grip grip, Vec2 point, const Camera& camera,
                 bool coarse);

}  // namespace hitgrid::sandbox
