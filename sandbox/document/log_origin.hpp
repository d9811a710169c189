#pragma once

#include <array>

#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// One of the files that a log was read from.
struct LogFile {
  std::string path;  ///< Empty if the log has no such file.
  std::int64_t bytes = 0;
  std::uint32_t crc32 = 0;
  /// The file itself, compressed, if the scene bundles it.
  std::shared_ptr<const std::string> bundled{};
};

/// All that it takes to read a log again, but for its walls, which a scene holds.
struct LogOrigin {
  LogFile recording, tracks, casts, answers, skills;
  io::Conventions conventions;
  std::vector<std::string> given_flags;  ///< Those that override a recording's header.
  double rewind = 0;
  double settle = 1;
  bool has_walls = false;
  Sight sight = Sight::centre;
  std::vector<std::string> stencils;  ///< The names that its casts use.
  /// As they were read, so that a scene need hold only those that differ. Null until then.
  std::shared_ptr<const std::vector<SceneCast>> read_casts;
};

struct LogRole {
  std::string_view name;
  LogFile LogOrigin::* file;
};
inline constexpr std::array log_roles{
    LogRole{"recording", &LogOrigin::recording}, LogRole{"tracks", &LogOrigin::tracks},
    LogRole{"casts", &LogOrigin::casts}, LogRole{"answers", &LogOrigin::answers},
    LogRole{"skills", &LogOrigin::skills}};

/// Reads the file for its size and checksum. Throws InputError.
LogFile measure_file(const std::string& path);

enum class FileState { same, changed, missing };
FileState state_of(const LogFile& file);

/// With all its files inside. Throws InputError if one is not as it was read.
LogOrigin bundled(LogOrigin origin);

}  // namespace hitgrid::sandbox
