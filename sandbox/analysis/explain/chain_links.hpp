#pragma once

#include "analysis/answers/hit_case.hpp"

namespace hitgrid::sandbox {

/// The circle of a chain that decides about one agent: the one that hits it, or else the one that comes
/// nearest.
struct DecidingLink {
  Cast circle;
  std::size_t number = 1;  ///< From 1. Past the chain's `limit`, it is never cast.
  std::size_t length = 0;  ///< How many agents the chain hits.
};

DecidingLink deciding_link(const Cast& chain, Slot slot, std::span<const Agent> agents,
                           const RuleOptions& rules);

/// The agents that a chain could reach, with `slot`, rising.
std::vector<Slot> within_chain(const Cast& chain, Slot slot, std::span<const Agent> agents);

}  // namespace hitgrid::sandbox
