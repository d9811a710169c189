#include <algorithm>
#include <hitgrid/hits/detail/sort_kernels.hpp>
#include <hitgrid/hits/detail/targets.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitgrid/hits/detail/sort_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hitgrid/hits/detail/compress-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace hitgrid::detail::HWY_NAMESPACE {
namespace {

// A slot's place is the number of smaller ones. Counting them takes quadratic time but mispredicts no branch,
// which for a cast's few dozen hits is much faster than a true sort.
void sort_by_counting(std::span<Slot> slots) {
  const Ints ints;
  constexpr std::size_t most_vectors = 24;
  if (slots.size() > most_vectors * hn::Lanes(ints)) return std::sort(slots.begin(), slots.end());
  std::array<Slot, (most_vectors + 1) * max_lanes> unsorted;
  std::array<std::uint32_t, most_vectors * max_lanes> places;
  std::fill_n(std::copy(slots.begin(), slots.end(), unsorted.begin()), max_lanes, 0);
  for (std::size_t first = 0; first < slots.size(); first += hn::Lanes(ints)) {
    const auto some = load_ints(unsorted.data() + first);
    auto smaller = hn::Zero(ints);
    for (const Slot other : slots) {
      smaller = hn::Sub(smaller,
                        hn::ShiftRight<31>(hn::Sub(hn::Set(ints, static_cast<std::int32_t>(other)), some)));
    }
    store_ints(smaller, places.data() + first);
  }
  for (std::size_t index = 0; index < slots.size(); ++index) slots[places[index]] = unsorted[index];
}

}  // namespace
}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitgrid::detail {

HWY_EXPORT(sort_by_counting);

void sort_slots(std::span<Slot> slots) {
  if (slots.size() > 1) HWY_DYNAMIC_DISPATCH(sort_by_counting)(slots);
}

}  // namespace hitgrid::detail
#endif
