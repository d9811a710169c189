#include "cli/project_flags.hpp"

#include <algorithm>

#include "io/project/project_file.hpp"

namespace hitgrid::cli {

Flag project_flag() {
  return {"--project", "FILE",
          "A hitgrid.toml with your game's conventions, rule, skills and walls; flags override it"};
}

void add_project_flags(const std::vector<std::string>& known,
                       std::map<std::string, std::vector<std::string>, std::less<>>& values) {
  const auto named = values.find("--project");
  if (named == values.end()) return;
  const io::Project project = io::read_project(named->second.back());
  const auto takes = [&](std::string_view flag) { return std::ranges::count(known, flag) > 0; };
  const auto given = [&](std::string_view flag) { return values.contains(flag); };
  const bool casts = given("--casts") || given("--log");
  const bool walls = casts && (given("--walls") || project.find("--walls") != nullptr);
  // With neither a shape nor a stencil to work on, `bake` and `fidelity` take the game's skills.
  const bool baking = takes("--shape") && !given("--shape") &&
                      (given("--skill") || !(given("--stencils") || given("--name")));

  const auto has_use = [&](std::string_view flag) {
    if (flag == "--bodies" && takes("--areas")) return false;  // A project's is the rule of its casts.
    if (std::ranges::count(io::convention_flags(), flag, &io::ConventionFlag::name) > 0) return true;
    if (flag == "--rewind") return given("--tracks") || given("--log");
    if (flag == "--skills") return casts || baking;
    if (flag == "--stencils") return !given("--shape") && (casts || takes("--shape"));
    // A scene has its own cells, and so have areas and the policies of sync.
    if (flag == "--cell" || flag == "--directions" || flag == "--rule")
      return !given("--scene") && !takes("--areas") && !takes("--policy");
    return walls;
  };
  for (const io::ProjectSetting& setting : project.settings) {
    // Names of columns add up, and the first that a file has wins.
    if (!takes(setting.flag) || !has_use(setting.flag) ||
        (given(setting.flag) && setting.flag != "--columns"))
      continue;
    setting.require_files();
    std::vector<std::string>& own = values[setting.flag];
    own.insert(own.end(), setting.values.begin(), setting.values.end());
  }
}

}  // namespace hitgrid::cli
