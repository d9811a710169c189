#pragma once

#include <hitgrid/sync/detail/sweep_kernels.hpp>

namespace hitgrid::detail {

/// For a tick in which many have changed: the agents sorted into cells, with their old and new positions side
/// by side, so that a pair is tested once for both ends of the tick. It is built afresh each time.
class SweepGrid {
 public:
  /// The positions must stay as they are while the grid is used. Bodies may be up to a row's height.
  void start(const AgentPositions& positions, const SweepLayout& layout, bool with_bodies);
  /// Comes first, if at all. Adds all who walk and have none of these marks, and lists the other agents.
  void add_walkers(AgentPositions::Marks marks, Scratch<Slot>& others);
  /// For a slot after `add_walkers`. `leave_out` returns whether it was in.
  bool leave_out(Slot slot);
  void set_body(Slot slot, double body);
  void add(Tag tag, double body = 0);

  SweepTable sort();
  /// A search, once all are added, for agents whose bodies cross `inner` or `outer`, or lie between.
  SweepSearch search(Tag tag, double inner, double outer) const;

  void trim();
  std::size_t memory_bytes() const;

 private:
  SweepPlace place_of(Tag tag) const;

  const AgentPositions* positions_ = nullptr;
  SweepLayout layout_;
  bool with_bodies_ = false;
  double largest_body_ = 0;
  /// In the order of adding: the slots, and then one for each of `added_tags_`.
  Scratch<std::uint32_t> cells_;
  Scratch<PackedMove> moves_;
  Scratch<std::uint32_t> bodies_;
  Scratch<Tag> added_tags_;
  Scratch<std::uint32_t> starts_;
  Scratch<std::uint32_t> sorted_;  ///< The table's arrays, one after another.
};

inline void SweepGrid::set_body(Slot slot, double body) {
  bodies_[slot] = layout_.steps_of(body);
  largest_body_ = std::max(largest_body_, body);
}

inline SweepPlace SweepGrid::place_of(Tag tag) const {
  const Vec2 before = positions_->before()[slot_of(tag)];
  const Vec2 now = positions_->now()[slot_of(tag)];
  return layout_.place_of((tag & tag_before) != 0 ? before : now, (tag & tag_now) != 0 ? now : before);
}

inline SweepSearch SweepGrid::search(Tag tag, double inner, double outer) const {
  // Beyond this a search covers every cell. Adding 1 and cutting off the fraction rounds up.
  constexpr double most = 1 << 30;
  const auto whole = [&](double steps) { return static_cast<std::int32_t>(std::clamp(steps, -most, most)); };
  const double reach = outer + largest_body_ + layout_.longest_walk;
  return {place_of(tag), whole(inner * layout_.scale - SweepLayout::distance_error - 1),
          whole(outer * layout_.scale + SweepLayout::distance_error + 1),
          static_cast<std::uint32_t>(whole(reach * layout_.scale + SweepLayout::middle_error + 1)), tag};
}

}  // namespace hitgrid::detail
