#pragma once

#include "cli/command.hpp"
#include "io/encounter/encounter.hpp"
#include "io/recording/recording.hpp"
#include "io/stencils/stencil_file.hpp"
#include "solvers/routine.hpp"

namespace hitgrid::cli {

/// `--agents` or `--tracks` with `--rewind`, and `cast_flags`. Not `bake_flags`.
std::vector<Flag> encounter_flags();
/// `--casts`, `--skills`, `--stencils` and the flags for walls.
std::vector<Flag> cast_flags();
/// `--log`, which `cast_flags` has too.
Flag log_flag();
/// The flags of several lists, in order.
std::vector<Flag> joined(std::initializer_list<std::vector<Flag>> lists);

/// The text of the files that those flags name. Standard input can be read only once, so a command that reads
/// them under several conventions keeps this.
struct EncounterInput {
  explicit EncounterInput(Call& call);
  /// They point into this.
  io::EncounterFiles files() const;

  std::optional<io::TextFile> agents, tracks, casts, skills;
  std::optional<io::StencilLibrary> stencils;
  double rewind = 0;
  std::shared_ptr<const io::MapWalls> walls;
  Sight sight = Sight::centre;
  TileLine lines = TileLine::exact;
};

/// For the recording of `--log`.
io::RecordingOptions recording_options(const Call& call, const io::EncounterFiles& files);
/// For a command that needs only its tracks.
io::Recording read_recorded_tracks(Call& call);

/// Throws unless the call has one of `--agents`, `--tracks` and `--log`.
void require_agents(const Call& call);

/// Reads the files that those flags name.
io::Encounter read_encounter(Call& call);
/// For a command with `cast_flags` alone: an encounter without agents.
io::Encounter read_casts(Call& call);

/// `--plugin`
Flag plugin_flag();
/// Loads the library that the flag names, if it is given.
void load_plugin(const Call& call, sandbox::Routines& routines);

}  // namespace hitgrid::cli
