#include <gtest/gtest.h>

#include <sstream>

#include "support/command_line.hpp"

namespace hitgrid::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> pages() {
  std::vector<fs::path> found{fs::path(source_folder()) / "README.md"};
  for (const auto& entry : fs::directory_iterator(source_folder() + "/docs")) {
    if (entry.path().extension() == ".md") found.push_back(entry.path());
  }
  return found;
}

// The lines of a page's `sh` blocks, with continued ones joined.
std::vector<std::string> commands_of(const fs::path& page) {
  std::vector<std::string> commands;
  std::istringstream lines(io::read_bytes(page.string()));
  bool inside = false;
  bool continued = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      inside = line == "```sh";
    } else if (inside && !line.empty()) {
      if (!continued) commands.emplace_back();
      commands.back() += line + "\n";
      continued = line.ends_with('\\');
    }
  }
  return commands;
}

TEST(Manual, EveryCommandRunsAndEveryCommandHasAnExample) {
  std::string all;
  for (const fs::path& page : pages()) {
    const Folder folder;
    fs::copy(source_folder() + "/docs/examples", folder.path(), fs::copy_options::recursive);
    for (const std::string& command : commands_of(page)) {
      const Ran ran = folder.shell(command);
      EXPECT_EQ(ran.status, command.ends_with("# exits 1\n") ? 1 : 0) << page << ": " << command << ran.err;
      all += command;
    }
  }
  for (const auto& entry : fs::directory_iterator(source_folder() + "/sandbox/cli/commands")) {
    EXPECT_NE(all.find("hitgrid " + entry.path().stem().string() + " "), std::string::npos) << entry.path();
  }
}

TEST(Manual, EveryLinkLeadsToAFile) {
  int links = 0;
  for (const fs::path& page : pages()) {
    const std::string text = io::read_bytes(page.string());
    for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      const std::string target = text.substr(at + 2, text.find_first_of("#)", at + 2) - at - 2);
      if (target.starts_with("http") || target.find(' ') != std::string::npos) continue;
      EXPECT_TRUE(fs::exists(page.parent_path() / target)) << page << ": " << target;
      ++links;
    }
  }
  EXPECT_GT(links, 30);
}

TEST(Manual, TheReadmeQuotesTheExampleThatTheEmbeddingTestsBuild) {
  const std::string example = io::read_bytes(source_folder() + "/docs/examples/server/main.cpp");
  EXPECT_NE(io::read_bytes(source_folder() + "/README.md").find(example), std::string::npos);
}

}  // namespace
}  // namespace hitgrid::test
