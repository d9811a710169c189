#pragma once

#include <hitgrid/hits/cast.hpp>
#include <hitgrid/io/id.hpp>
#include <hitgrid/io/tracks.hpp>
#include <memory>
#include <string>
#include <vector>

namespace hitgrid::io {

/// A cast as a file gave it, in our conventions, with its skill's fields filled in.
struct CastRecord {
  Id id;
  /// `caster` and `target` are slots of the encounter, and `stencil` points into `stencil` below.
  Cast cast;
  std::string skill;
  std::string stencil_name;
  std::shared_ptr<const Stencil> stencil;
  double time = 0;
  std::size_t line = 0;
};

/// Casts, and the agents that they meet: standing still, or moving along tracks.
/// Slots follow the order of ids, so a lower slot is a lower id.
struct Encounter {
  std::vector<Id> ids;            ///< By slot.
  std::vector<Agent> agents;      ///< By slot; empty for a log.
  std::vector<Track> tracks;      ///< By slot; empty unless a log.
  std::vector<CastRecord> casts;  ///< By id.
  double rewind = 0;
};

}  // namespace hitgrid::io
