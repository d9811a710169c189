#include <gtest/gtest.h>

#include "sandbox/app/sandbox_window.hpp"

namespace hitgrid::test {
namespace {

TEST(ProjectWindow, ItsRuleAndSkillsReachTheImportUnlessAFlagOverridesThem) {
  const Screen screen;
  screen.write("game/s.csv", "skill,shape,radius\nNova,circle,10\n");
  const std::string project = screen.write("game/hitgrid.toml", "skills = 's.csv'\nextra_reach = 5\n");
  const std::string tables = " " + screen.write("a.csv", "id,x,y\n1,14,0\n2,5,0\n") + " " +
                             screen.write("c.csv", "id,skill,x,y\n1,Nova,0,0\n");
  for (const auto& [arguments, hits] :
       {std::pair(project, "2 "), std::pair("--extra-reach 0 --project " + project, "1 ")}) {
    SandboxWindow window(screen, arguments + tables);
    ASSERT_TRUE(window.eventually([&] { return !window.fact("import").empty(); }));
    window.click("Import");
    EXPECT_TRUE(window.fact("hits").starts_with(hits)) << window.fact("hits");
  }
}

}  // namespace
}  // namespace hitgrid::test
