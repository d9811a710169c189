#pragma once

#include <array>
#include <hitgrid/sync/detail/pair_set.hpp>
#include <hitgrid/sync/detail/tag.hpp>

namespace hitgrid::detail {

/// Where an agent stands in a round view.
using Zone = std::uint32_t;
inline constexpr Zone zone_inside = 0;
inline constexpr Zone zone_margin = 1;
inline constexpr Zone zone_beyond = 2;

/// The rule of sight. `inner` and `outer` include the tolerance. A NaN anywhere gives `zone_beyond`.
inline Zone zone_of(Vec2 offset, double inner, double outer) {
  const double square = dot(offset, offset);
  return zone_beyond - Zone{square <= inner * inner} - Zone{square <= outer * outer};
}

struct ZoneChange {
  Zone before;
  Zone now;
};

/// Turns changes of zone into events. Sight follows from the zone, so no view is stored: only the *lingering*
/// pairs, who are in sight by the margin alone.
template <class Pair, bool Mutual>
class SightLedger {
 public:
  /// At the last tick.
  bool sees(Slot first, Slot second, Zone zone) const {
    return zone == zone_inside || (zone == zone_margin && lingering_.contains(key_of(first, second)));
  }

  /// `zones_of(first, second)` gives a pair's ZoneChange. A pair may be found for each end of the tick. It
  /// counts for the start if it was not beyond the view then, and otherwise for the end.
  template <class Zones>
  void settle(const FoundPairs& pairs, Zones zones_of, EventLists<Pair>& events) {
    append(pairs.left, events.left);
    append(pairs.entered, events.entered);
    const std::span<const TagPair> found = pairs.unsure;
    // What becomes of a pair is unpredictable, so it is written to each list and kept by at most one.
    Pair* left = events.left.extend(found.size());
    Pair* entered = events.entered.extend(found.size());
    Case* hard = hard_cases_.refill(found.size());
    for (const TagPair tags : found) {
      const Slot first = slot_of(tags.first);
      const Slot second = slot_of(tags.second);
      const ZoneChange zones = zones_of(first, second);
      const Tag flags =
          (tags.first & tags.second & (tag_before | tag_now)) | ((tags.first | tags.second) & tag_renewed);
      const std::uint32_t kind = flags >> 20 | zones.before << 2 | zones.now;
      const std::uint32_t outcome = outcomes[kind];
      *left = *entered = {first, second};
      *hard = {first, second, kind};
      left += outcome & 1;
      entered += outcome >> 1 & 1;
      hard += outcome >> 2;
    }
    events.left.cut(left);
    events.entered.cut(entered);
    hard_cases_.cut(hard);
    for (const Case& pair : hard_cases_.all())
      prefetch(lingering_.home_address(key_of(pair.first, pair.second)));
    for (const Case& pair : hard_cases_.all()) settle_hard(pair, events);
  }

  void trim() { trim_all(lingering_, hard_cases_); }
  std::size_t memory_bytes() const { return memory_of(lingering_, hard_cases_); }

 private:
  struct Case {
    Slot first;
    Slot second;
    std::uint32_t kind;  ///< The tags' three flags, above two bits for each zone.
  };

  static constexpr Zone zone_before(std::uint32_t kind) { return kind >> 2 & 3; }
  static constexpr Zone zone_now(std::uint32_t kind) { return kind & 3; }
  static constexpr bool has(std::uint32_t kind, Tag flag) { return (kind << 20 & flag) != 0; }

  enum Outcome : std::uint8_t { no_news = 0, leaves = 1, enters = 2, needs_thought = 4 };

  static constexpr std::array<Outcome, 128> outcomes = [] {
    std::array<Outcome, 128> all{};
    for (std::uint32_t kind = 0; kind < all.size(); ++kind) {
      const Zone before = zone_before(kind);
      const Zone now = zone_now(kind);
      if (!has(kind, before == zone_beyond ? tag_now : tag_before)) continue;
      if (before == zone_beyond) {
        all[kind] = now == zone_inside ? enters : no_news;
      } else if (before == zone_inside && now == zone_beyond) {
        all[kind] = leaves;
      } else if (before != now || has(kind, tag_renewed)) {
        all[kind] = needs_thought;
      }
    }
    return all;
  }();

  static void append(PairColumns pairs, Scratch<Pair>& list) {
    Pair* const out = list.extend(pairs.count);
    for (std::size_t index = 0; index < pairs.count; ++index)
      out[index] = {pairs.first[index], pairs.second[index]};
  }

  static std::uint64_t key_of(Slot first, Slot second) {
    if (Mutual) return std::uint64_t{std::min(first, second)} << 32 | std::max(first, second);
    return std::uint64_t{first} << 32 | second;
  }

  void settle_hard(const Case& pair, EventLists<Pair>& events) {
    const std::uint64_t key = key_of(pair.first, pair.second);
    const bool saw = zone_before(pair.kind) == zone_inside || lingering_.erase(key);
    const bool goes_on = saw && !has(pair.kind, tag_renewed) && zone_now(pair.kind) != zone_beyond;
    if (saw && !goes_on) events.left.add({pair.first, pair.second});
    if (!goes_on && zone_now(pair.kind) == zone_inside) events.entered.add({pair.first, pair.second});
    if (goes_on && zone_now(pair.kind) == zone_margin) lingering_.insert(key);
  }

  PairSet lingering_;
  Scratch<Case> hard_cases_;
};

}  // namespace hitgrid::detail
