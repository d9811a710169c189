#pragma once

#include <variant>

#include "io/encounter/encounter.hpp"

/// What the lines of a recording say, in our conventions.
namespace hitgrid::io {

/// With every field that the line left out filled in. An agent's times never go back.
struct AgentEvent {
  Id id;
  TrackSample sample;
  Labels labels;
  bool has_elevation = false;
  bool after_gap = false;  ///< Under `--max-gap`, its line before counts as `gone`.
};

/// Its `caster` and `target` are still only ids.
struct CastEvent {
  CastRecord record;
};

struct HitEvent {
  Id cast;
  Id agent;
  bool spared = false;
  /// The stream has not named this agent, and may have begun after its last line.
  bool agent_unknown = false;
};

struct DoorEvent {
  double time = 0;
  Door door;
  bool open = false;
};

/// A remark for whoever reads the recording.
struct Note {
  double time = 0;
  std::string text;

  friend bool operator==(const Note&, const Note&) = default;
};

/// Also for a stream that begins after our recorder did, with a `count` of 0.
struct LostEvent {
  std::int64_t count = 0;
};

/// Those agents that were not written again have just been marked `gone`.
struct SyncedEvent {
  double time = 0;
};

/// The file ends inside what may be a hit.
struct TornHitEvent {};

/// The clock went back, as when a server starts again. All agents and doors are forgotten.
struct RestartEvent {
  Place place;
};

using RecordingEvent = std::variant<AgentEvent, CastEvent, HitEvent, DoorEvent, Note, LostEvent, SyncedEvent,
                                    TornHitEvent, RestartEvent>;

}  // namespace hitgrid::io
