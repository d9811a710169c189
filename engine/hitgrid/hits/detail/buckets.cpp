#include <hitgrid/hits/detail/buckets.hpp>
#include <hitgrid/hits/detail/grid_kernels.hpp>
#include <utility>

namespace hitgrid::detail {
namespace {

// Stands in for a list of the numbers from 0 up.
struct Counting {
  std::uint32_t operator[](std::size_t index) const { return static_cast<std::uint32_t>(index); }
};

// Calls `visit(keys, members, count)` with the keys among `buckets`, in order. Returns how many lie below.
template <class Visit>
std::size_t for_keys_among(std::span<const std::uint32_t> keys, Range buckets, bool all, const Visit& visit) {
  if (all) {
    visit(keys.data(), Counting{}, keys.size());
    return 0;
  }
  std::size_t below = 0;
  ChosenKeys chosen;
  for_each_block({0, keys.size()}, ChosenKeys::most, [&](Range block) {
    choose_keys(keys.data(), block, buckets, chosen);
    below += chosen.below;
    visit(chosen.keys.data(), chosen.members.data(), chosen.count);
  });
  return below;
}

}  // namespace

// A counting sort. Each part reads every key but writes only its own buckets, so parts share no memory and
// their number cannot change the order.
void Buckets::sort_range(const Members& members, const std::uint32_t* all_keys, Range buckets) {
  const bool all = buckets.size() == starts_.size() - 1;
  std::uint32_t* const cursors = starts_.data() + 1;
  std::fill(cursors + buckets.begin, cursors + buckets.end, 0);
  const auto tally = [=](const std::uint32_t* keys, auto /*numbers*/, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) ++cursors[keys[index]];
  };
  auto place = static_cast<std::uint32_t>(for_keys_among({all_keys, members.count}, buckets, all, tally));
  for (std::size_t bucket = buckets.begin; bucket < buckets.end; ++bucket) {
    place += std::exchange(cursors[bucket], place);
  }

  const auto scatter = [=, slots = slots_.data()](const std::uint32_t* keys, auto numbers,
                                                  std::size_t count) {
    constexpr std::size_t ahead = 48;
    std::size_t index = 0;
    for (; members.count >= many_agents && index + ahead < count; ++index) {
      prefetch(slots + cursors[keys[index + ahead]]);
      slots[cursors[keys[index]]++] = members[numbers[index]];
    }
    for (; index < count; ++index) slots[cursors[keys[index]]++] = members[numbers[index]];
  };
  for_keys_among({all_keys, members.count}, buckets, all, scatter);
}

void Buckets::sort(const Members& members, const std::uint32_t* keys, std::size_t count, Executor* executor) {
  size_for_overwrite(starts_, count + 2);
  size_for_overwrite(slots_, members.count + max_lanes);
  starts_[0] = 0;
  any_erased_ = false;
  // Past a few parts, reading every key takes each of them longer than its own share.
  const std::size_t parts = std::min<std::size_t>(parts_for(executor, members.count, min_agents_per_part), 8);
  run_parts(executor, parts,
            [&](std::size_t part) { sort_range(members, keys, part_of(count + 1, part, parts)); });
  size_ = starts_[count];
}

std::optional<std::size_t> Buckets::find(std::size_t bucket, Slot slot) const {
  const Slot* const end = slots() + start(bucket + 1);
  const Slot* const found = std::partition_point(slots() + start(bucket), end,
                                                 [=](Slot other) { return (other & ~erased) < slot; });
  if (found == end || *found != slot) return std::nullopt;
  return found - slots();
}

void Buckets::erase(std::size_t place) {
  slots_[place] |= erased;
  any_erased_ = true;
}

}  // namespace hitgrid::detail
