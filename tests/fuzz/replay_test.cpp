#include <gtest/gtest.h>

#include <filesystem>

#include "support/paths.hpp"
#include "targets.hpp"

namespace hitgrid::fuzz {
namespace {

/// The examples, and every input that once showed a fault.
void replay(void (*target)(std::string_view), const std::string& name) {
  for (const std::string& folder : {"/tests/fuzz/cases/" + name, std::string("/docs/examples")}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::source_folder() + folder)) {
      if (!entry.is_regular_file()) continue;
      EXPECT_NO_THROW(target(io::read_bytes(entry.path().string()))) << entry.path();
    }
  }
}

TEST(FuzzCases, Tables) { replay(tables, "tables"); }
TEST(FuzzCases, Stencils) { replay(stencils, "stencils"); }
TEST(FuzzCases, Tiled) { replay(tiled, "tiled"); }
TEST(FuzzCases, Walls) { replay(walls, "walls"); }
TEST(FuzzCases, Scene) { replay(scene, "scene"); }
TEST(FuzzCases, Recording) { replay(recording, "recording"); }

}  // namespace
}  // namespace hitgrid::fuzz
