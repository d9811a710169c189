#pragma once

#include <functional>

#include "analysis/audit/audit.hpp"
#include "document/log_origin.hpp"
#include "document/wall_import.hpp"
#include "io/recording/recording_reader.hpp"

namespace hitgrid::sandbox {

/// The user's files, by path: a recording, or else agents and casts. The others may be empty.
struct ImportRequest {
  std::string recording;
  std::string agents;
  bool tracks = false;  ///< `agents` is a log.
  std::string casts;
  std::string answers;
  std::string skills;
  std::string stencils;  ///< Files or folders, parted by semicolons.
  io::Conventions conventions;
  /// A recording's header gives way to these flags, and to any convention that is not at its default.
  std::vector<std::string> given_flags;
  double rewind = 0;
  double settle = 1;  ///< A recording's hits must come within so many seconds of a cast's landing.
  CellSize cell;
  bool cell_given = false;  ///< Otherwise a log gets one that suits its casts.
  WallRequest walls;
  /// A scene holds a log of up to so many samples, and refers to a larger one. A cast counts for ten.
  std::size_t most_saved_samples = 100'000;
  std::size_t stream_memory = std::size_t{512}
                              << 20;  ///< Bytes for the past of a recording that is followed.

  bool complete() const { return !recording.empty() || (!agents.empty() && !casts.empty()); }

  friend bool operator==(const ImportRequest&, const ImportRequest&) = default;
};

struct Import {
  Scene scene;
  std::vector<std::string> summary;  ///< What was read, and what an audit of any answers found.
  io::Notices notices;
};

/// Asked now and then while a recording is read. False makes the reading throw InputError.
using GoOn = std::function<bool()>;

/// A request's skills, stencils and walls.
struct CastFiles {
  /// Throws InputError.
  CastFiles(const ImportRequest& request, io::Notices& notices);
  /// For the log of a scene, which holds the walls and the stencils itself.
  CastFiles(const LogOrigin& origin, const WallSetup& setup);

  /// They point into this.
  io::EncounterFiles files() const;
  /// For the request's recording. They point into this.
  io::RecordingOptions recording_options(const ImportRequest& request) const;
  /// Gives a scene that was read with these its name and its walls' pictures.
  void finish(Scene& scene, const ImportRequest& request) const;

  std::optional<io::TextFile> skills;
  io::StencilLibrary stencils;
  std::optional<WallImport> walls;
  double rewind = 0;
  Sight sight = Sight::centre;
};

/// Throws InputError.
Import import_files(const ImportRequest& request, const GoOn& go_on = {});
/// The scene of a log that was imported before. Throws InputError.
Scene import_again(LogOrigin origin, const WallSetup& walls, const GoOn& go_on = {});

/// The causes as lines of a caption.
std::string caption_of(std::span<const Cause> causes);

/// Puts the file where its start says that it belongs. False if it is no recording and no table of ours.
bool place_file(ImportRequest& request, const std::string& path);

}  // namespace hitgrid::sandbox
