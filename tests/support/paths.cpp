#include "paths.hpp"

namespace hitgrid::test {

std::string source_folder() { return HITGRID_SOURCE_DIR; }
std::string build_folder() { return HITGRID_BUILD_DIR; }

}  // namespace hitgrid::test
