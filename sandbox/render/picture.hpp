#pragma once

#include <string>
#include <vector>

#include "render/colour.hpp"

namespace hitgrid::sandbox {

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;  ///< Row by row.
  bool smooth = true;          ///< False keeps each pixel a sharp square when enlarged.
};

/// Both throw InputError. The first row is the top one.
Picture read_picture(const std::string& path);
void write_png(const std::string& path, const Picture& picture);

}  // namespace hitgrid::sandbox
