#pragma once

#include <hitgrid/sync/detail/sweep_kernels.hpp>

namespace hitgrid::detail {

/// For a tick in which many have changed: the agents sorted into cells, with their old and new positions side
/// by side, so that a pair is tested once for both ends of the tick. It is built afresh each time.
class SweepGrid {
 public:
  /// The positions must stay as they are while the grid is used. Bodies may be up to a row's height.
  void start(const AgentPositions& positions, const SweepLayout& layout, bool with_looks);
  /// Comes first, if at all. Adds most agents, and lists the tags that are still to be added. One with any of
  /// these marks does not walk.
  void add_most(AgentPositions::Marks marks, Scratch<Tag>& rest);
  /// For a slot after `add_most`. `leave_out` returns whether it was in.
  bool leave_out(Slot slot);
  void set_looks(Slot slot, Looks looks);
  void add(Tag tag, Looks looks = {});

  /// The cell of a slot after `add_most`, or one past the last.
  std::uint32_t cell_of(Slot slot) const { return cells_.all()[slot]; }

  /// Both come once all agents are added. The search is for those whose bodies cross `inner` or `outer`, or
  /// lie between. If the observer does not walk, it is for all within `outer`.
  SweepTable sort();
  SweepSearch search(Tag tag, double inner, double outer, LayerTest layers) const;

  void trim();
  std::size_t memory_bytes() const;

 private:
  struct PackedLooks {
    std::uint32_t body;
    std::uint32_t layers;
  };

  SweepPlace place_of(Tag tag) const;

  const AgentPositions* positions_ = nullptr;
  SweepLayout layout_;
  bool with_looks_ = false;
  double largest_body_ = 0;
  /// In the order of adding: the slots, and then one for each of `added_tags_`.
  Scratch<std::uint32_t> cells_;
  Scratch<PackedMove> moves_;
  Scratch<PackedLooks> looks_;
  Scratch<Tag> added_tags_;
  Scratch<std::uint32_t> starts_;
  Scratch<std::uint32_t> sorted_;  ///< The table's arrays, one after another.
};

inline void SweepGrid::set_looks(Slot slot, Looks looks) {
  looks_[slot] = {layout_.steps_of(looks.body), looks.layers};
  largest_body_ = std::max(largest_body_, looks.body);
}

inline SweepSearch SweepGrid::search(Tag tag, double inner, double outer, LayerTest layers) const {
  constexpr double every_cell = 1 << 30;
  const double reach = outer + largest_body_ + layout_.longest_walk;
  const SweepPlace place = place_of(tag);
  SweepSearch search{.move = place.move,
                     .x = place.x,
                     .y = place.y,
                     .reach = static_cast<std::uint32_t>(
                         std::min(reach * layout_.scale + (SweepLayout::middle_error + 1), every_cell)),
                     .inner = static_cast<float>(inner * layout_.scale),
                     .outer = static_cast<float>(outer * layout_.scale),
                     .least = 0,
                     .most = 0,
                     .tag = tag | tag_wrapped,
                     .layers = layers};
  if (search.outer > SweepSearch::most_outer) return search;

  if (layout_.unwrapped.grown(-reach).contains(positions_->now()[slot_of(tag)])) search.tag = tag;
  // Cutting off a fraction adds 1 to the error.
  constexpr auto error = static_cast<float>(SweepLayout::distance_error + SweepLayout::body_error + 1);
  const bool has_inner = (tag & tag_walker) == tag_walker && search.outer <= SweepSearch::most_inner;
  search.least = has_inner ? static_cast<std::int32_t>(search.inner - error) : -(1 << 15);
  search.most = static_cast<std::int32_t>(search.outer + error);
  if (!with_looks_) {
    search.least = std::max(search.least, 0) * search.least - 1;
    search.most *= search.most;
  }
  return search;
}

inline SweepPlace SweepGrid::place_of(Tag tag) const {
  const Vec2 before = positions_->before()[slot_of(tag)];
  const Vec2 now = positions_->now()[slot_of(tag)];
  return layout_.place_of((tag & tag_before) != 0 ? before : now, (tag & tag_now) != 0 ? now : before);
}

}  // namespace hitgrid::detail
