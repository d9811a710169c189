#pragma once

#include "simulation/step/frame.hpp"

namespace hitgrid::sandbox {

/// The agents that sync runs on: all who are present, or in a larger crowd those on a square of ground, which
/// keeps their density true. Each has a lane for as long as it stays, and a lane is empty for at least one
/// update between two agents. A plain value.
class SyncSample {
 public:
  /// Keeps about `limit` agents, those nearest to `focus`.
  void update(const Frame& frame, Vec2 focus, std::size_t limit);

  /// By lane, with `no_slot` and 0 for an empty one.
  std::span<const Slot> slots() const { return slots_; }
  std::span<const std::uint8_t> present() const { return present_; }
  /// `no_slot` for an agent outside the sample.
  Slot lane_of(Slot slot) const;

  std::size_t size() const { return members_.size(); }
  /// How many are present in all.
  std::size_t crowd() const { return crowd_; }
  /// Nothing when the sample is the whole crowd.
  const std::optional<Box>& ground() const { return ground_; }
  std::size_t memory_bytes() const { return slots_.size() * (sizeof(Member) + 2 * sizeof(Slot)); }

 private:
  struct Member {
    Slot slot = 0;
    Slot lane = 0;
  };

  Slot take_lane(Slot slot);

  std::vector<Member> members_;  ///< By rising slot.
  std::vector<Slot> slots_;
  std::vector<std::uint8_t> present_;
  std::vector<Slot> free_lanes_;
  std::optional<Box> ground_;
  std::size_t crowd_ = 0;
};

}  // namespace hitgrid::sandbox
