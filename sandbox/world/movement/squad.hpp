#pragma once

#include <hitgrid/formation/formation.hpp>
#include <hitgrid/hits/cast.hpp>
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

  /// Deals out the slots anew so that the members travel little. Call it after a change of formation or pose.
  void reassign(std::span<const Agent> agents);
  /// Turns on the spot: about the centre of the slots, rather than swinging the ranks round the leader.
  void turn_to(double facing, std::span<const Agent> agents);
  /// The ranks close. Does nothing for an agent that is not a member.
  void dismiss(Slot member, std::span<const Agent> agents);

  /// Walks each member straight at its slot, the farthest by `stride` and the others by the same share of
  /// their way, since arriving together is what keeps them apart. True once all have arrived.
  bool march(std::span<Agent> agents, double stride) const;

  /// How many members the cast would catch if they stood in that pattern. The pattern must be valid.
  std::size_t caught(const Cast& cast, Pattern pattern, std::span<const Agent> agents) const;

  friend bool operator==(const Squad&, const Squad&) = default;
};

}  // namespace hitgrid::sandbox
