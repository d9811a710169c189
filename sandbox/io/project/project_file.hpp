#pragma once

#include "io/text/text_file.hpp"

namespace hitgrid::io {

/// One key of a project file, as the flag of that name would give it.
struct ProjectSetting {
  std::string flag;                 ///< "--extra-reach"
  std::vector<std::string> values;  ///< Valid ones. Paths lead from the working folder.
  Place place;

  /// Throws InputError if it names a file that is not there.
  void require_files() const;
};

/// A game's conventions, rule, skills, stencils and walls.
struct Project {
  std::string path;
  std::vector<ProjectSetting> settings;

  /// Null if it does not set that flag.
  const ProjectSetting* find(std::string_view flag) const;
};

/// A folder stands for its `hitgrid.toml`. Throws InputError with the line and the cause.
Project read_project(const std::string& path);

/// True for `hitgrid.toml` and `NAME.hitgrid.toml`.
bool is_project_name(const std::string& path);

}  // namespace hitgrid::io
