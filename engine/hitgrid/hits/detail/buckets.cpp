#include <hitgrid/hits/detail/buckets.hpp>
#include <hitgrid/hits/detail/grid_kernels.hpp>
#include <utility>

namespace hitgrid::detail {
namespace {

// Calls `visit(key, member)` for each key among `buckets`, in order, and returns how many keys lie below.
template <class Visit>
std::size_t for_each_key(const std::uint32_t* keys, std::size_t count, Range buckets, bool all,
                         const Visit& visit) {
  if (all) {
    for (std::uint32_t member = 0; member < count; ++member) visit(keys[member], member);
    return 0;
  }
  std::size_t below = 0;
  ChosenKeys chosen;
  for_each_block({0, count}, kernel_block, [&](Range block) {
    choose_keys(keys, block, buckets, chosen);
    below += chosen.below;
    for (std::size_t index = 0; index < chosen.count; ++index)
      visit(chosen.keys[index], chosen.members[index]);
  });
  return below;
}

}  // namespace

// A counting sort. Each part reads every key but writes only its own buckets: so parts share no memory, their
// number cannot change the order, and the scattered writes of each stay within the cache.
void Buckets::sort_range(const Members& members, const std::uint32_t* keys, Range buckets) {
  const bool all = buckets.size() == starts_.size() - 1;
  std::uint32_t* const cursors = starts_.data() + 1;
  std::fill(cursors + buckets.begin, cursors + buckets.end, 0);
  auto place = static_cast<std::uint32_t>(
      for_each_key(keys, members.count, buckets, all, [=](std::uint32_t key, Slot) { ++cursors[key]; }));
  for (std::size_t bucket = buckets.begin; bucket < buckets.end; ++bucket) {
    place += std::exchange(cursors[bucket], place);
  }
  Slot* const slots = slots_.data();
  const Slot* const list = members.list;
  for_each_key(keys, members.count, buckets, all, [=](std::uint32_t key, std::uint32_t member) {
    slots[cursors[key]++] = list ? list[member] : member;
  });
}

void Buckets::sort(const Members& members, const std::uint32_t* keys, std::size_t count, Executor* executor) {
  size_for_overwrite(starts_, count + 2);
  size_for_overwrite(slots_, members.count + max_lanes);
  starts_[0] = 0;
  any_erased_ = false;
  const std::size_t parts =
      std::min<std::size_t>(parts_for(executor, members.count, least_agents_a_part), 16);
  run_parts(executor, parts,
            [&](std::size_t part) { sort_range(members, keys, part_of(count + 1, part, parts)); });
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
