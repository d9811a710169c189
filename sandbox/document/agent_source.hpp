#pragma once

#include <memory>
#include <span>

#include "io/encounter/encounter.hpp"

namespace hitgrid::sandbox {

inline constexpr int steps_per_second = 60;

struct TimeSpan {
  double first = 0;
  double last = 0;
};

/// Where a source puts its agents for one moment. The lists are by slot.
struct AgentPlacement {
  std::int64_t step = 0;
  double time = 0;
  std::span<Agent> agents;
  std::span<std::uint8_t> present;  ///< All 1 to begin with.
  /// The agents are as this source last left them, so it need write only what has changed.
  bool kept = false;
  std::span<io::MapName> maps;  ///< Empty unless the source `has_maps`.
  /// In a recording: as they stood after so many lines of agents, whatever the time.
  std::optional<std::size_t> order{};
};

/// Where agents come from: a made crowd, a table or a log. Edits and undo never touch a source. Ids rise with
/// slots.
class AgentSource {
 public:
  virtual ~AgentSource() = default;

  virtual std::size_t size() const = 0;
  virtual io::Id id_of(Slot slot) const = 0;
  virtual std::optional<Slot> slot_of(io::Id id) const = 0;
  virtual io::Labels labels_of(Slot /*slot*/) const { return {}; }
  /// Whether any agent is ever on a named map.
  virtual bool has_maps() const { return false; }
  /// From the first sample of a log to its last. Nothing if the agents exist at all times.
  virtual std::optional<TimeSpan> times() const { return std::nullopt; }

  /// One that does not exist at that time is put on no layer.
  virtual void place(const AgentPlacement& into) const = 0;
  /// The way that the agent is going just after it was placed, of any length.
  virtual Vec2 motion_of(Slot /*slot*/, double /*time*/) const { return {}; }

  /// By slot; empty unless it is a log.
  virtual std::span<const io::Track> tracks() const { return {}; }
  /// A copy of what was recorded, without casts.
  virtual io::Encounter encounter() const { return {}; }
};

/// The encounter's agents: a log if it has tracks, else a table. A log starts no earlier than `from`.
std::shared_ptr<const AgentSource> make_source(io::Encounter encounter, double from = -unbounded);
/// A table with the ids 1, 2, 3 and so on.
std::shared_ptr<const AgentSource> make_source(std::vector<Agent> agents);

}  // namespace hitgrid::sandbox
