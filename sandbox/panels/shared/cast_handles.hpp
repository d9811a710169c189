#pragma once

#include "analysis/answers/hit_case.hpp"
#include "document/scene.hpp"
#include "render/camera.hpp"

namespace hitgrid::sandbox {

/// What a handle changes.
struct Grip {
  enum class Kind { move, aim, turn, size, point, new_point };

  Kind kind = Kind::move;
  std::size_t index = 0;  ///< In `shape_sizes`, or of the point that it moves or makes.

  friend bool operator==(Grip, Grip) = default;
};

struct Handle {
  Grip grip;
  Vec2 at;
};

std::string name_of(Grip grip);

/// The handles of a cast as it stands. `margin` keeps the turning one clear of the rest.
std::vector<Handle> handles_of(const Cast& cast, double margin);

/// Changes the stored cast so that the handle of `live`, which spin and anchor have moved, comes to the
/// point.
void drag_handle(SceneCast& stored, const Cast& live, Grip grip, Vec2 point, const Camera& camera,
                 bool coarse);

/// False if the polygon has only three.
bool remove_point(Shape& polygon, std::size_t index);

}  // namespace hitgrid::sandbox
