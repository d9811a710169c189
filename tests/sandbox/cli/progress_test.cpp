#include <fmt/format.h>
#include <gtest/gtest.h>

#include <future>

#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

/// What stays on a screen where a carriage return goes back to write over the line.
std::string left_on_screen(std::string_view written) {
  std::string screen;
  std::string line;
  std::size_t column = 0;
  const auto end_line = [&] {
    screen += line.substr(0, line.find_last_not_of(' ') + 1);
    line.clear();
  };
  for (const char letter : written) {
    if (letter == '\n') {
      end_line();
      screen += letter;
    } else if (letter != '\r') {
      line.replace(column, 1, 1, letter);
    }
    column = letter == '\n' || letter == '\r' ? 0 : column + 1;
  }
  end_line();
  return screen;
}

/// The agents come through standard input once the terminal has shown `awaited`.
std::future<Ran> on_terminal(int columns, const char* awaited, const char* agents, const char* line) {
  return std::async(std::launch::async, [=] {
    const Folder folder;
    folder.write("a.csv", agents);
    folder.write("c.csv", "id,shape,x,y,radius\n1,circle,0,0,5\n");
    return folder.shell(fmt::format("python3 '{}/tests/sandbox/cli/on_terminal.py' {} '{}' a.csv '{}'",
                                    source_folder(), columns, awaited, line));
  });
}

// One test, so that its commands wait their two seconds together.
TEST(ProgressLine, ShowsOnATerminalAfterTwoSecondsAndLeavesNoTrace) {
  const char* const agents = "id,x,y,bodi\n7,1,1,0\n";
  const char* const hits = "hitgrid hits --agents - --casts c.csv";
  const char* const shown = "hitgrid hits: reading standard input (";
  auto slow = on_terminal(80, shown, agents, hits);
  auto narrow = on_terminal(20, " s)", agents, hits);
  auto piped = on_terminal(80, shown, agents, "hitgrid hits --agents - --casts c.csv | cat");
  auto refused = on_terminal(80, shown, "id,x,y\n7,1,one\n", hits);
  // The second command's line says when the first, which started before it, has run for two seconds.
  auto logged = on_terminal(80, "(3 s)", agents,
                            "{ hitgrid hits --agents - --casts c.csv >out 2>err; echo id,x,y; } | "
                            "hitgrid hits --agents - --casts c.csv >/dev/null; cat err out");

  const Ran quick = on_terminal(80, "", agents, hits).get();
  EXPECT_TRUE(quick.out.starts_with("hitgrid: standard input")) << quick.out << quick.err;
  const std::string_view plain = "cast,agent\n1,7\n";
  EXPECT_TRUE(quick.out.ends_with(plain));
  EXPECT_EQ(quick.out.find("(0 s)"), std::string::npos);
  const std::string screen = left_on_screen(quick.out);

  for (auto* run : {&slow, &piped}) {
    const Ran ran = run->get();
    EXPECT_NE(ran.out.find(shown), std::string::npos) << ran.out;
    EXPECT_EQ(ran.out.find("(1 s)"), std::string::npos);
    EXPECT_EQ(left_on_screen(ran.out), screen);
  }
  const std::string cut = narrow.get().out;
  EXPECT_EQ(left_on_screen(cut), screen);
  const std::size_t start = cut.find("\r...");
  ASSERT_NE(start, std::string::npos) << cut;
  EXPECT_EQ(cut.find('\r', start + 1) - start, 20U);

  const Ran error = refused.get();
  EXPECT_EQ(error.status, 2);
  EXPECT_TRUE(left_on_screen(error.out).starts_with("hitgrid: standard input, line 2, column y"))
      << error.out;
  const std::string files = logged.get().out;
  EXPECT_TRUE(files.ends_with(fmt::format("  \r{}", screen))) << files;
}

}  // namespace
}  // namespace hitgrid::test
