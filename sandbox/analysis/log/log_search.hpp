#pragma once

#include "analysis/log/fault_log.hpp"

/// Finding casts, agents and maps in a log.
namespace hitgrid::sandbox {

struct CastFilter {
  enum class Faults { any, some, missed, extra, none };

  std::string skill;  ///< As `skill_of` gives it; empty for all.
  std::optional<io::Id> caster;
  Faults faults = Faults::any;
  io::MapName map;

  friend bool operator==(const CastFilter&, const CastFilter&) = default;
};

/// The places of the casts that pass, by time.
std::vector<std::size_t> find_casts(const Scene& scene, const FaultLog& faults, const CastFilter& filter);

/// With the number of casts of each, by name.
std::vector<std::pair<std::string, std::size_t>> skills_cast(const Scene& scene);
std::vector<std::pair<Slot, std::size_t>> casters_in(const Scene& scene);

/// The agents with each word of the query in their name, id or team, in any case. One whose name or id is the
/// query comes first, and the rest go by name, then id.
std::vector<Slot> find_agents(const Scene& scene, std::string_view query);

/// All that a cast, a wall or an agent at any time is on, by name.
std::vector<io::MapName> maps_in(const Scene& scene);

}  // namespace hitgrid::sandbox
