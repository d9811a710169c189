#include "io/project/project_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/stencil/bake.hpp>

#include "io/encounter/skills.hpp"
#include "io/text/numbers.hpp"
#include "io/text/pairs.hpp"
#include "io/toml/parse_toml.hpp"
#include "io/walls/wall_file.hpp"

namespace hitgrid::io {
namespace {

constexpr std::int64_t project_format = 1;
constexpr std::string_view project_name = "hitgrid.toml";

struct ProjectKey {
  std::string_view flag;
  void (*check)(std::string_view value) = nullptr;
  bool repeats = false;
  bool is_path = false;
  char pair_joint = 0;  ///< If two numbers in brackets may stand for its value.
};

void check_directions(std::string_view value) {
  const std::int64_t count = parse_integer(value);
  if (count < 1 || count > max_facings)
    throw InputError(fmt::format("it is {}, but the limit is 1 to {} facings", count, max_facings));
}

void check_bake_rule(std::string_view value) {
  if (value != "center") choice_among(value, std::to_array<std::string_view>({"centre", "touch", "cover"}));
}

/// Besides the conventions.
constexpr auto project_keys = std::to_array<ProjectKey>({
    {.flag = "--skills", .is_path = true},
    {.flag = "--stencils", .repeats = true, .is_path = true},
    {.flag = "--walls", .repeats = true, .is_path = true},
    {.flag = "--walls-at", .check = [](std::string_view value) { parse_point(value); }, .pair_joint = ','},
    {.flag = "--tile", .check = [](std::string_view value) { parse_cell_size(value); }, .pair_joint = 'x'},
    {.flag = "--wall-layer", .repeats = true},
    {.flag = "--sight", .check = [](std::string_view value) { parse_sight(value); }},
    {.flag = "--lines", .check = [](std::string_view value) { parse_tile_line(value); }},
    {.flag = "--rewind", .check = [](std::string_view value) { check_size("it", parse_number(value)); }},
    {.flag = "--cell", .check = [](std::string_view value) { parse_cell_size(value); }, .pair_joint = 'x'},
    {.flag = "--directions", .check = check_directions},
    {.flag = "--rule", .check = check_bake_rule},
});

std::string key_of_flag(std::string_view flag) {
  std::string key(flag.substr(2));
  std::ranges::replace(key, '-', '_');
  return key;
}

std::vector<ProjectKey> all_project_keys() {
  std::vector<ProjectKey> keys(project_keys.begin(), project_keys.end());
  for (const ConventionFlag& flag : convention_flags())
    keys.push_back({.flag = flag.name, .repeats = flag.repeats});
  return keys;
}

[[noreturn]] void refuse_project_key(std::string_view name) {
  if (name_key(name).starts_with("plugin"))
    throw InputError("a project file never loads code; give the library with --plugin");
  std::vector<std::string> known;
  for (const ProjectKey& key : all_project_keys()) known.push_back(key_of_flag(key.flag));
  const auto near =
      std::ranges::find_if(known, [&](const std::string& key) { return looks_like(name, key); });
  throw InputError(near != known.end()
                       ? "a project has no such key; try " + *near
                       : "a project has no such key; it has " +
                             listed(std::vector<std::string_view>(known.begin(), known.end())));
}

std::string project_value(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  if (const auto* truth = node.as_boolean()) return truth->get() ? "true" : "false";
  throw InputError("it must be one value: text in quotes, a number, true or false");
}

std::vector<std::string> project_values(const ProjectKey& key, const toml::node& node) {
  std::vector<std::string> values;
  const toml::array* const list = node.as_array();
  if (node.is_table() && key.flag == "--columns") {
    for (const auto& [ours, theirs] : *node.as_table()) {
      for (const std::string& name : project_values({.repeats = true}, theirs))
        values.push_back(fmt::format("{}={}", ours.str(), name));
    }
  } else if (list != nullptr && key.repeats) {
    for (const toml::node& item : *list) values.push_back(project_value(item));
  } else if (list != nullptr && key.pair_joint != 0 && list->size() == 2) {
    values.push_back(project_value(list->front()) + key.pair_joint + project_value(list->back()));
  } else {
    values.push_back(project_value(node));
  }
  return values;
}

std::string path_from_project(const std::string& project, std::string path) {
  if (path.empty()) throw InputError("a file's name is empty");
  std::ranges::replace(path, '\\', '/');
  const std::filesystem::path folder = std::filesystem::path(project).parent_path();
  // A file called - is not standard input.
  return ((folder.empty() && path.starts_with('-') ? "." : folder) / path).string();
}

ProjectSetting project_setting(const std::string& project, std::string_view name, const toml::node& node) {
  const std::vector<ProjectKey> keys = all_project_keys();
  const auto key = std::ranges::find(keys, name_key(name),
                                     [](const ProjectKey& known) { return name_key(known.flag.substr(2)); });
  if (key == keys.end()) refuse_project_key(name);
  ProjectSetting setting{
      std::string(key->flag), project_values(*key, node), {project, node.source().begin.line}};
  const auto convention = std::ranges::find(convention_flags(), key->flag, &ConventionFlag::name);
  for (std::string& value : setting.values) {
    if (Conventions tried; convention != convention_flags().end()) convention->set(tried, value);
    if (key->check != nullptr) key->check(value);
    if (key->is_path) value = path_from_project(project, value);
  }
  return setting;
}

void check_project_format(const toml::node& node) {
  const std::int64_t format = node.value_exact<std::int64_t>().value_or(0);
  if (format < 1) throw InputError("it must be a whole number, 1 or more");
  if (format > project_format)
    throw InputError(fmt::format("{} is newer than this hitgrid, which reads up to {}; update it", format,
                                 project_format));
}

}  // namespace

void ProjectSetting::require_files() const {
  const auto key = std::ranges::find(project_keys, flag, &ProjectKey::flag);
  if (key == project_keys.end() || !key->is_path) return;
  for (const std::string& value : values) {
    const std::string path = flag == "--walls" ? split_wall_argument(value).first : value;
    if (std::error_code ignored; !std::filesystem::exists(path, ignored))
      fail(place, fmt::format("{}: there is no file {}", key_of_flag(flag), path));
  }
}

const ProjectSetting* Project::find(std::string_view flag) const {
  const auto found = std::ranges::find(settings, flag, &ProjectSetting::flag);
  return found != settings.end() ? &*found : nullptr;
}

Project read_project(const std::string& path) {
  std::error_code ignored;
  Project project{std::filesystem::is_directory(path, ignored)
                      ? (std::filesystem::path(path) / project_name).string()
                      : path,
                  {}};
  const toml::table root = sandbox::parse_toml(read_text(project.path), "project");
  const auto place_of = [&](const toml::node& node, std::string_view name) {
    return Place{fmt::format("{}: {}", to_text(Place{project.path, node.source().begin.line}), name)};
  };
  if (const toml::node* format = root.get("format"))
    at_place(place_of(*format, "format"), [&] { check_project_format(*format); });
  for (const auto& entry : root) {
    const std::string_view name = entry.first.str();
    const toml::node& node = entry.second;
    if (name == "format") continue;
    at_place(place_of(node, name), [&] {
      ProjectSetting setting = project_setting(project.path, name, node);
      if (project.find(setting.flag) != nullptr) throw InputError("it is there twice, spelt in two ways");
      if (!setting.values.empty()) project.settings.push_back(std::move(setting));
    });
  }
  return project;
}

bool is_project_name(const std::string& path) {
  const std::string name = std::filesystem::path(path).filename().string();
  return name == project_name || name.ends_with(fmt::format(".{}", project_name));
}

}  // namespace hitgrid::io
