#include <array>
#include <hitgrid/hits/detail/nearest.hpp>

namespace hitgrid::detail {
namespace {

constexpr std::size_t short_limit = 32;

struct Ranked {
  double squared_distance;
  Slot slot;
};

bool precedes(Ranked a, Ranked b, const Strided<std::uint64_t>& keys) {
  if (a.squared_distance != b.squared_distance) return a.squared_distance < b.squared_distance;
  if (keys && keys[a.slot] != keys[b.slot]) return keys[a.slot] < keys[b.slot];
  return a.slot < b.slot;
}

// One pass, in which most hits cost one comparison with the worst that is kept.
void select_few(std::span<Slot> slots, std::size_t limit, const LimitOrder& order) {
  std::array<Ranked, short_limit> best;
  std::size_t count = 0;
  for (const Slot slot : slots) {
    const Ranked next{order.squared_distance(slot), slot};
    if (count == limit && !precedes(next, best[limit - 1], order.tie_keys)) continue;
    std::size_t place = count < limit ? count++ : limit - 1;
    for (; place > 0 && precedes(next, best[place - 1], order.tie_keys); --place)
      best[place] = best[place - 1];
    best[place] = next;
  }
  for (std::size_t place = 0; place < count; ++place) slots[place] = best[place].slot;
}

}  // namespace

void keep_nearest(HitBuffer& hits, std::size_t first, std::size_t limit, const LimitOrder& order) {
  const std::span<Slot> slots = hits.from(first);
  if (slots.size() <= limit) return;
  if (limit <= short_limit) {
    select_few(slots, limit, order);
  } else {
    std::nth_element(slots.begin(), slots.begin() + limit, slots.end(), [&](Slot a, Slot b) {
      return precedes({order.squared_distance(a), a}, {order.squared_distance(b), b}, order.tie_keys);
    });
  }
  hits.set_size(first + limit);
}

}  // namespace hitgrid::detail
