#include <algorithm>
#include <hitgrid/hits/detail/buckets.hpp>
#include <hitgrid/hits/detail/piles.hpp>
#include <iterator>
#include <utility>

namespace hitgrid::detail {

std::span<const Slot> KeyedPiles::in_order(const Pile& pile, const Strided<std::uint64_t>& keys) {
  const std::lock_guard lock(mutex_);
  if (used_ == sorted_.size()) sorted_.emplace_back();
  const std::span<Sorted> known = std::span(sorted_).first(used_ + 1);
  const auto spare = known.end() - 1;
  const auto place = std::ranges::lower_bound(known.begin(), spare, pile.slots.data(), {}, &Sorted::pile);
  if (place != spare && place->pile == pile.slots.data()) return place->slots;

  spare->pile = pile.slots.data();
  spare->slots.clear();
  std::ranges::copy_if(pile.slots, std::back_inserter(spare->slots),
                       [](Slot slot) { return slot < Buckets::erased; });
  std::ranges::sort(spare->slots, {}, [&](Slot slot) { return std::pair(keys[slot], slot); });
  std::rotate(place, spare, known.end());
  ++used_;
  return place->slots;
}

}  // namespace hitgrid::detail
