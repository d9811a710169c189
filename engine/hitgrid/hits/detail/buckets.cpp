#include <cstring>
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

// Past a few parts, reading every key takes each of them longer than its own share.
std::size_t sort_parts(const Members& members, const Executor* executor) {
  return std::min<std::size_t>(parts_for(executor, members.count, min_agents_per_part), 8);
}

}  // namespace

// A counting sort. Each part reads every key but writes only its own buckets, so parts share no memory and
// their number cannot change the order.
std::uint32_t Buckets::tally_range(std::span<const std::uint32_t> all_keys, Range buckets) {
  const std::size_t left_out = starts_.size() - 2;
  std::uint32_t* const cursors = starts_.data() + 1;
  std::fill(cursors + buckets.begin, cursors + buckets.end, 0);
  const auto count_keys = [=](const std::uint32_t* keys, auto /*numbers*/, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) ++cursors[keys[index]];
  };
  auto next =
      static_cast<std::uint32_t>(for_keys_among(all_keys, buckets, buckets.size() > left_out, count_keys));
  std::uint32_t fullest = 0;
  for (std::size_t bucket = buckets.begin; bucket < std::min(buckets.end, left_out); ++bucket) {
    fullest = std::max(fullest, cursors[bucket]);
    next += std::exchange(cursors[bucket], next);
  }
  if (buckets.end > left_out) cursors[left_out] = next;
  return fullest;
}

void Buckets::place_range(const Members& members, const std::uint32_t* all_keys, Range buckets) {
  const auto scatter = [members, cursors = starts_.data() + 1, slots = slots_.data()](
                           const std::uint32_t* keys, auto numbers, std::size_t count) {
    // A store that misses the cache holds up all those after it.
    const std::size_t ahead = members.count >= many_agents ? 48 : 16;
    std::size_t index = 0;
    for (; index + 2 * ahead < count; ++index) {
      prefetch(cursors + keys[index + 2 * ahead]);
      prefetch(slots + cursors[keys[index + ahead]]);
      slots[cursors[keys[index]]++] = members[numbers[index]];
    }
    for (; index < count; ++index) slots[cursors[keys[index]]++] = members[numbers[index]];
  };
  for_keys_among({all_keys, members.count}, buckets, buckets.size() == starts_.size() - 1, scatter);
}

std::uint32_t Buckets::tally(const Members& members, const std::uint32_t* keys, std::size_t count,
                             Executor* executor) {
  size_for_overwrite(starts_, count + 2);
  size_for_overwrite(slots_, members.count + max_lanes);
  starts_[0] = 0;
  any_erased_ = false;
  const std::size_t parts = sort_parts(members, executor);
  std::array<std::uint32_t, max_parts> fullest;
  run_parts(executor, parts, [&](std::size_t part) {
    fullest[part] = tally_range({keys, members.count}, part_of(count + 1, part, parts));
  });
  size_ = starts_.back();
  return *std::max_element(fullest.begin(), fullest.begin() + parts);
}

void Buckets::place(const Members& members, const std::uint32_t* keys, Executor* executor) {
  const std::size_t parts = sort_parts(members, executor);
  run_parts(executor, parts,
            [&](std::size_t part) { place_range(members, keys, part_of(starts_.size() - 1, part, parts)); });
}

// Before any erased entry of the same slot.
std::size_t Buckets::place_for(std::size_t bucket, Slot slot) const {
  const Slot* const found = std::partition_point(slots() + start(bucket), slots() + start(bucket + 1),
                                                 [=](Slot other) { return (other & ~erased) < slot; });
  return found - slots();
}

std::optional<std::size_t> Buckets::find(std::size_t bucket, Slot slot) const {
  const std::size_t place = place_for(bucket, slot);
  if (place == start(bucket + 1) || slots_[place] != slot) return std::nullopt;
  return place;
}

std::optional<Buckets::Shift> Buckets::insert(std::size_t bucket, Slot slot) {
  if (!any_erased_) return std::nullopt;
  constexpr std::size_t farthest = 256;  // In places, and in buckets.
  const std::size_t place = place_for(bucket, slot);
  const std::size_t above =
      std::min<std::size_t>(start(std::min(bucket + farthest, starts_.size() - 2)) - place, farthest);
  const std::size_t below =
      std::min<std::size_t>(place - start(bucket - std::min(bucket, farthest)), farthest);
  std::optional<Shift> shift;
  for (std::size_t away = 0; !shift && away < std::max(above, below); ++away) {
    if (away < above && slots_[place + away] >= erased) {
      shift = {place + away, place};
      for (std::size_t next = bucket + 1; starts_[next] <= shift->erased; ++next) ++starts_[next];
    } else if (away < below && slots_[place - 1 - away] >= erased) {
      shift = {place - 1 - away, place - 1};
      for (std::size_t next = bucket; starts_[next] > shift->erased; --next) --starts_[next];
    }
  }
  if (!shift) return std::nullopt;
  shift_entries(slots_.data(), shift->erased, shift->added);
  slots_[shift->added] = slot;
  return shift;
}

void Buckets::add_room(const std::function<void(std::size_t, std::size_t, std::size_t)>& moved) {
  constexpr std::size_t group = 4;  // Buckets that move together.
  std::size_t end = size_;
  grow_to(slots_, roomy_size() + max_lanes, no_slot);
  size_ = roomy_size();
  any_erased_ = true;
  pad();
  std::size_t last = starts_.size() - 2;
  starts_[last] = starts_[last + 1] = static_cast<std::uint32_t>(size_);
  while (last > 0) {
    const std::size_t first = last - std::min(last, group);
    const std::uint32_t begin = starts_[first];
    const std::uint32_t shift = begin / 8;
    std::memmove(&slots_[begin + shift], &slots_[begin], (end - begin) * sizeof(Slot));
    std::fill(&slots_[end + shift], &slots_[starts_[last]], no_slot);
    moved(begin, end - begin, begin + shift);
    for (std::size_t bucket = first; bucket < last; ++bucket) starts_[bucket] += shift;
    end = begin;
    last = first;
  }
}

void Buckets::erase(std::size_t place) {
  slots_[place] |= erased;
  any_erased_ = true;
}

}  // namespace hitgrid::detail
