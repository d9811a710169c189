#include <gtest/gtest.h>

#include <algorithm>

#include "sandbox/app/widget_walk.hpp"

namespace hitgrid::test {
namespace {

constexpr const char* plain_start = "fan-across-zero";

bool in_shell(const std::string& key) {
  return key.starts_with("top bar") || key.starts_with("time strip") || key.starts_with("canvas") ||
         key.starts_with("splitter");
}

void expect_used(const std::set<std::string>& used, std::string_view name) {
  EXPECT_TRUE(std::ranges::any_of(used, [&](const std::string& key) { return key.ends_with(name); })) << name;
}

TEST(EveryWidget, OfTheBarsAndTheCanvas) {
  const Screen screen;
  const std::set<std::string> used = WidgetWalk(screen, plain_start).run(in_shell);
  for (const char* name : {"> Layers", "> Grid", "> wrong-no-wrap", "Keys > Close"}) expect_used(used, name);
}

class EveryCommand : public testing::TestWithParam<std::string> {};

TEST_P(EveryCommand, OfTheMenu) {
  const Screen screen;
  WidgetWalk walk(screen, plain_start);
  EXPECT_GT(walk.run([](const std::string& key) { return key.starts_with("menu " + GetParam()); }).size(),
            10U);
}

INSTANTIATE_TEST_SUITE_P(Menus, EveryCommand, testing::Values("Scene", "Edit", "View", "Tools"),
                         [](const auto& test) { return test.param; });

class EveryWidgetOfATab : public testing::TestWithParam<std::pair<std::string, std::string>> {};

TEST_P(EveryWidgetOfATab, AndItsOwnCommands) {
  const Screen screen;
  WidgetWalk walk(screen, GetParam().second);
  walk.skip_commands_of(plain_start);
  EXPECT_GT(walk.run([](const std::string& key) { return !in_shell(key); }).size(), 10U);
}

INSTANTIATE_TEST_SUITE_P(Tabs, EveryWidgetOfATab,
                         testing::Values(std::pair{"Casts", "crowd --agents 100"},
                                         std::pair{"Stencils", "stencils --agents 100"},
                                         std::pair{"Areas", "areas --agents 20"},
                                         std::pair{"Sync", "sync --agents 20"},
                                         std::pair{"Squads", "formations"},
                                         std::pair{"Profile", "crowd --agents 100 --workspace Profile"}),
                         [](const auto& test) { return test.param.first; });

// The walks can only use what the report lists.
TEST(EveryWidget, IsInTheReport) {
  const Folder folder;
  const Ran unreported =
      folder.shell("find '" + source_folder() + R"(/sandbox/panels' -name '*.cpp' -exec awk '
      /ImGui::([A-Za-z]*Button|Selectable|Checkbox|Input[A-Z]|Slider|Drag[A-Z]|TreeNode|Collapsing|MenuItem|ColorEdit)[A-Za-z0-9]*\(/ {
        if (!line) line = FNR }
      /report::(item|widget)/ { line = 0 }
      /^}/ && line { print FILENAME ":" line; line = 0 }' {} +)");
  EXPECT_EQ(unreported.status, 0) << unreported.err;
  EXPECT_EQ(unreported.out, "");
}

}  // namespace
}  // namespace hitgrid::test
