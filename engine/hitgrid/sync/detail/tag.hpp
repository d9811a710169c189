#pragma once

#include <hitgrid/hits/detail/memory.hpp>
#include <hitgrid/sync/detail/agent_positions.hpp>

namespace hitgrid::detail {

/// A slot, and the ends of the tick for which a search has found it. An agent that walks is found once for
/// both. Any other is found twice: where it was, and where it is.
using Tag = std::uint32_t;

inline constexpr Tag tag_slot = (1U << 24) - 1;
inline constexpr Tag tag_before = 1U << 24;
inline constexpr Tag tag_now = 1U << 25;
inline constexpr Tag tag_renewed = 1U << 26;
/// It may seem close to one that is far away, so its packed positions prove nothing.
inline constexpr Tag tag_wrapped = 1U << 27;
inline constexpr Tag tag_walker = tag_before | tag_now;
/// The sign bit lets vector code tell these two from a walker.
inline constexpr Tag tag_departure = 1U << 31 | tag_before;
inline constexpr Tag tag_arrival = 1U << 31 | tag_now;
static_assert(max_count <= tag_slot + 1);

struct TagPair {
  Tag first;
  Tag second;
};

struct PairColumns {
  const Slot* first = nullptr;
  const Slot* second = nullptr;
  std::size_t count = 0;
};

/// Pairs whose sight may have changed.
struct FoundPairs {
  std::span<const TagPair> unsure;
  PairColumns left{};     ///< Surely from inside the view to beyond its margin,
  PairColumns entered{};  ///< and the other way.
};

constexpr Slot slot_of(Tag tag) { return tag & tag_slot; }

inline Tag tag_of(const AgentPositions& positions, Slot slot, Tag kind) {
  return slot | kind | ((positions.marks(slot) & AgentPositions::renewed) != 0 ? tag_renewed : 0);
}

/// The pairs of a sweep lie all over memory. This lets their cache misses overlap.
[[gnu::always_inline]] inline void prefetch_positions(const AgentPositions& positions,
                                                      std::span<const TagPair> pairs) {
  for (const std::span<const Vec2> places : {positions.before(), positions.now()}) {
    for (const TagPair pair : pairs) {
      prefetch(&places[slot_of(pair.first)]);
      prefetch(&places[slot_of(pair.second)]);
    }
  }
}

/// Calls `visit` with the departure and the arrival of an agent that does not walk, as far as it has them.
template <class Visit>
void for_each_end(const AgentPositions& positions, Slot slot, Visit visit) {
  if (positions.was_in_use(slot)) visit(tag_of(positions, slot, tag_departure));
  if (positions.in_use(slot)) visit(tag_of(positions, slot, tag_arrival));
}

}  // namespace hitgrid::detail
