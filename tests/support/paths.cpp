#include "paths.hpp"

#include <cstdlib>

namespace hitgrid::test {

std::string source_folder() { return HITGRID_SOURCE_DIR; }

std::string build_folder() {
  const char* other = std::getenv("HITGRID_TESTED_BUILD");
  return other != nullptr ? other : HITGRID_BUILD_DIR;
}

}  // namespace hitgrid::test
