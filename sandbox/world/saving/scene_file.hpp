#pragma once

#include <hitgrid/io/text_file.hpp>

#include "world/saving/expectation.hpp"

namespace hitgrid::sandbox {

inline constexpr int scene_format = 1;

struct SceneFile {
  Scene scene;
  Expectation expected;
};

std::string write_scene(SceneFile file);
/// Throws an InputError that names the file and line for a damaged file or a newer format.
SceneFile read_scene(const io::TextFile& file);

}  // namespace hitgrid::sandbox
