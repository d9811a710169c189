#pragma once

#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// What `audit --excerpt-of` saves, for a timed cast of a scene that is a log with answers.
std::string excerpt_of(const Scene& scene, std::size_t cast);

/// What `audit` needs besides that recording, such as "its walls". Empty if nothing.
std::string excerpt_needs(const Scene& scene, std::size_t cast);

}  // namespace hitgrid::sandbox
