#pragma once

#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {

struct Options {
  std::string scene;  ///< A scene's name or a file; empty for the default.
  SceneOptions crowd;
  std::optional<Vec2> size;
  std::optional<double> scale;
  std::optional<std::int64_t> frames;
  std::string screenshot;
  std::string timings;
  std::string plugin;
  std::string workspace;
  bool list = false;
};

/// Nothing if the call asked for the help or the version, which has then been printed. Throws InputError.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace hitgrid::sandbox
