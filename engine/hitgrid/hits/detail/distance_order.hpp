#pragma once

#include <algorithm>
#include <array>
#include <hitgrid/geometry/strided.hpp>
#include <hitgrid/hits/cast.hpp>
#include <vector>

namespace hitgrid::detail {

/// Writes the `count` nearest of the slots to their start, in the order of `limit`: by distance, then by key,
/// then by slot. Each position is looked up once.
template <class PositionOf>
void put_nearest_first(std::span<Slot> slots, std::size_t count, Vec2 origin,
                       const Strided<std::uint64_t>& keys, const PositionOf& position_of) {
  struct Entry {
    double squared_distance;
    Slot slot;
  };
  std::array<Entry, 256> few;
  std::vector<Entry> many(slots.size() > few.size() ? slots.size() : 0);
  Entry* const first = many.empty() ? few.data() : many.data();
  Entry* last = first;
  for (const Slot slot : slots) {
    const Vec2 offset = position_of(slot) - origin;
    *last++ = {dot(offset, offset), slot};
  }
  const auto is_nearer = [&](Entry a, Entry b) {
    if (a.squared_distance != b.squared_distance) return a.squared_distance < b.squared_distance;
    return keys && keys[a.slot] != keys[b.slot] ? keys[a.slot] < keys[b.slot] : a.slot < b.slot;
  };
  Entry* const kept = first + std::min(count, slots.size());
  if (kept != last) std::nth_element(first, kept, last, is_nearer);
  std::sort(first, kept, is_nearer);
  std::transform(first, kept, slots.begin(), [](Entry entry) { return entry.slot; });
}

/// For `QueryOptions::nearest_first`.
template <class World>
void order_hits_by_distance(const World& world, const Cast& cast, std::span<Slot> hits,
                            const Strided<std::uint64_t>& keys) {
  if (hits.size() < 2 || cast.shape.kind == ShapeKind::shot || cast.shape.kind == ShapeKind::chain) return;
  put_nearest_first(hits, hits.size(), pose_of(cast).value_or(Pose{}).origin, keys,
                    [&](Slot slot) { return world.position(slot); });
}

}  // namespace hitgrid::detail
