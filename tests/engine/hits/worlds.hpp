#pragma once

#include <hitgrid/geometry/random.hpp>
#include <hitgrid/hits/agent_index.hpp>
#include <string>

/// Made-up agents and casts, and a second opinion on their hits.
namespace hitgrid::testing {

using Slots = std::vector<Slot>;
/// By slot.
using Roster = std::vector<std::optional<Agent>>;

struct World {
  std::vector<Agent> agents;
  std::vector<Cast> casts;
};

inline constexpr Box allowed{{-max_coordinate, -max_coordinate}, {max_coordinate, max_coordinate}};
Vec2 within_limits(Vec2 point);

/// Any analytic shape but `target`. Sizes are often whole tenths of `size`, or 0, and facings often round.
Cast random_cast(Random& random, Vec2 position, double size);
/// Gives some casts an aim, a range, a caster, a mask, a limit or a target.
void add_filters(Random& random, World& world, double size);
/// Agents whose bodies end on the cast's border, or from 1e-9 to a hundredth of `size` off it.
void add_edge_agents(Random& random, const Cast& cast, double size, bool bodies, std::vector<Agent>& agents);
/// Agents spread evenly around each centre, and casts from some of them.
World crowds(Random& random, std::span<const Vec2> centres, double half_side, int agents_each, int casts,
             double cast_size);

/// The rules of the manual, applied one by one to every agent. Sorted by slot.
Slots expected_hits(const Roster& roster, const Cast& cast, const Method& method = {});
Slots sorted_hits(const AgentIndex& index, const Cast& cast);
AgentIndex index_of(std::span<const Agent> agents, const Method& method = {});

/// Calls `check` with the engine held to each instruction set of this machine in turn.
void for_each_instruction_set(const std::function<void(const std::string& name)>& check);

}  // namespace hitgrid::testing
