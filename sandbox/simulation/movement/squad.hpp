#pragma once

#include <hitgrid/formation/formation.hpp>
#include <hitgrid/hits/cast.hpp>
#include <hitgrid/stencil/bake.hpp>
#include <span>
#include <vector>

namespace hitgrid::sandbox {

/// Agents that keep a formation. A plain value. In each call `agents` is the whole world's, by slot.
struct Squad {
  Formation formation;
  Pose pose;
  std::vector<Slot> members;  ///< The first holds slot 1.

  /// Where the members belong, in their order.
  std::vector<Vec2> slots() const { return slot_positions(formation, pose, members.size()); }

  /// The mean of the slots.
  Vec2 centre() const;
  /// The pose with that facing whose slots have that centre.
  Pose pose_around(Vec2 middle, double facing) const;

  /// Deals out the slots anew so that the members travel little. Call it after a change of formation, pose or
  /// members.
  void reassign(std::span<const Agent> agents);

  /// Walks each member straight at its slot, the farthest by `stride` and the others by the same share of
  /// their way, since arriving together is what keeps them apart. True once all have arrived.
  bool march(std::span<Agent> agents, double stride) const;

  /// Which slots, from 0 and rising, the cast would catch if the members stood in that formation. The grid is
  /// that of authored stencils.
  std::vector<std::size_t> caught(const Cast& cast, const Formation& tried, std::span<const Agent> agents,
                                  const BakeOptions& grid = {}) const;

  friend bool operator==(const Squad&, const Squad&) = default;
};

}  // namespace hitgrid::sandbox
