#pragma once

#include "document/scene.hpp"
#include "document/wall_import.hpp"
#include "io/tables/conventions.hpp"

namespace hitgrid::sandbox {

/// The user's files, by path. The last three may be empty.
struct ImportRequest {
  std::string agents;
  bool tracks = false;  ///< `agents` is a log.
  std::string casts;
  std::string answers;
  std::string skills;
  std::string stencils;  ///< Files or folders, parted by semicolons.
  io::Conventions conventions;
  double rewind = 0;
  CellSize cell;
  WallRequest walls;

  friend bool operator==(const ImportRequest&, const ImportRequest&) = default;
};

struct Import {
  Scene scene;
  std::vector<std::string> summary;  ///< What was read, and what an audit of any answers found.
  io::Notices notices;
};

/// Throws InputError.
Import import_files(const ImportRequest& request);

/// Puts the file where its header says that it belongs. False if it is no table of ours.
bool place_file(ImportRequest& request, const std::string& path);

}  // namespace hitgrid::sandbox
