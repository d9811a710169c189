#pragma once

#include <hitgrid/sync/detail/disc_index.hpp>
#include <hitgrid/sync/detail/tag.hpp>

/// For a tick in which few have changed. Of each pair, the one that moved farther looks for the change.
namespace hitgrid::detail {

/// No less than the way that the agent went. Infinite if more than its position has changed.
inline double move_length(const AgentPositions& positions, Slot slot) {
  if (!positions.is_listed(slot)) return 0;
  const Vec2 move = positions.now()[slot] - positions.before()[slot];
  if (positions.marks(slot) != 0 || !is_somewhere(move)) return std::numeric_limits<double>::infinity();
  return std::abs(move.x) + std::abs(move.y);
}

/// The edges of a view, without the tolerance.
struct ViewEdges {
  double inner = 0;
  double outer = 0;
};

/// Finds the pairs that one changed agent must settle.
class MoverSearch {
 public:
  /// With `tag_departure` the index must hold the old positions, and with `tag_arrival` the new ones. The
  /// mover comes first in each pair. `slot_at` gives the slot of a number in the index.
  template <class SlotAt>
  std::span<TagPair> pairs(const AgentPositions& positions, const DiscIndex& index, Slot slot, Tag end,
                           ViewEdges edges, SlotAt slot_at) {
    pairs_.clear();
    const double length = move_length(positions, slot);
    const Vec2 position = (end == tag_departure ? positions.before() : positions.now())[slot];
    // After a short move all changes lie in a ring, which is less to search than two circles.
    const bool walks = 4 * length < edges.inner;
    if (length == 0 || !is_somewhere(position) || (walks && end == tag_departure)) return {};
    if (walks) {
      index.find(position, edges.inner - 2 * length, edges.outer + 2 * length, found_);
    } else {
      index.find(position, 0, edges.outer, found_);
    }
    const Tag tag = tag_of(positions, slot, walks ? tag_walker : end);
    for (const std::uint32_t number : found_) {
      const Slot other = slot_at(number);
      const double other_length = move_length(positions, other);
      if (other_length < length || (other_length == length && other < slot)) {
        pairs_.add({tag, tag_of(positions, other, tag_walker)});
      }
    }
    return pairs_.all();
  }

  void trim() {
    pairs_.trim();
    trim_vectors(found_);
    found_.clear();
  }
  std::size_t memory_bytes() const { return pairs_.memory_bytes() + found_.capacity() * sizeof(Slot); }

 private:
  std::vector<std::uint32_t> found_;
  Scratch<TagPair> pairs_;
};

}  // namespace hitgrid::detail
