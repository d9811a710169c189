#pragma once

#include <string>

namespace hitgrid::sandbox {

/// The bytes of the best fonts that are at hand; empty where there is none.
struct FontFiles {
  std::string regular;
  std::string strong;
  std::string icons;
  std::string cjk;
};

FontFiles find_font_files();

}  // namespace hitgrid::sandbox
