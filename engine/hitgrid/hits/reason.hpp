#pragma once

#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/hits/cast.hpp>
#include <optional>

/// Why a cast spares an agent. Each step of the rules is written here once; an index applies them in bulk.
namespace hitgrid {

/// More may be added, in any place.
enum class Reason {
  none,          ///< It is hit.
  out_of_range,  ///< The throw lands nowhere.
  not_target,
  caster,
  mask,
  outside,  ///< Of the shape, or of the stencil.
};

struct Ruling {
  Reason reason = Reason::none;

  bool hit() const { return reason == Reason::none; }
};

/// What the rules need besides the cast and the agent.
struct RuleOptions {
  CellSize cell{};  ///< That of authored stencils.
};

constexpr bool passes_mask(std::uint32_t mask, std::uint32_t layers) { return (mask & layers) != 0; }

/// The first filter that spares the agent, whether or not the shape covers it. The cast must be valid.
Ruling filter_ruling(const Cast& cast, Slot slot, const Agent& agent, const RuleOptions& options = {});

/// The same with the range and the shape: all of the rules but `limit`, which depends on other agents.
Ruling ruling(const Cast& cast, Slot slot, const Agent& agent, const RuleOptions& options = {});

/// By how much the agent's body misses the shape, or if negative, how deep the hit is. Nothing for a stencil
/// or for a throw out of range.
std::optional<double> hit_gap(const Cast& cast, const Agent& agent);

}  // namespace hitgrid
