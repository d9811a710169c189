#pragma once

#include <string>

namespace hitgrid::sandbox {

/// The bytes of the best fonts that the system has; empty where it has none.
struct FontFiles {
  std::string regular;
  std::string strong;
  std::string icons;
  std::string cjk;
};

FontFiles find_font_files();

}  // namespace hitgrid::sandbox
