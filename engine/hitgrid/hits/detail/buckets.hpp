#pragma once

#include <functional>
#include <hitgrid/hits/detail/members.hpp>
#include <hitgrid/hits/detail/targets.hpp>
#include <hitgrid/hits/detail/tasks.hpp>

namespace hitgrid::detail {

/// Makes way in an array that runs beside the slots.
template <class Value>
void shift_entries(Value* values, std::size_t erased, std::size_t added) {
  if (added < erased) std::copy_backward(values + added, values + erased, values + erased + 1);
  if (erased < added) std::copy(values + erased + 1, values + added + 1, values + erased);
}

/// Slots, sorted by bucket and then by slot, so that neighbouring buckets are one run of memory.
class Buckets {
 public:
  /// An erased entry keeps its place and its slot, with this bit set.
  static constexpr Slot erased = 0x8000'0000;

  /// `keys` has each member's bucket, and `max_lanes` to spare. A key of `count` leaves the member out.
  void sort(const Members& members, const std::uint32_t* keys, std::size_t count, Executor* executor) {
    tally(members, keys, count, executor);
    place(members, keys, executor);
  }
  /// The two halves of `sort`. The first returns the size of the fullest bucket, and may be repeated.
  std::uint32_t tally(const Members& members, const std::uint32_t* keys, std::size_t count,
                      Executor* executor);
  void place(const Members& members, const std::uint32_t* keys, Executor* executor);
  /// Between the two halves, a bucket's size.
  std::uint32_t tallied(std::size_t bucket) const { return starts_[bucket + 2] - starts_[bucket + 1]; }

  /// Where a bucket begins. That of `count` is where the last one ends.
  std::uint32_t start(std::size_t bucket) const { return starts_[bucket]; }
  const std::uint32_t* starts() const { return starts_.data(); }
  const Slot* slots() const { return slots_.data(); }
  std::size_t size() const { return size_; }
  std::span<const Slot> left_out() const { return {slots() + size(), slots() + starts_.back()}; }
  /// Overwrites those with `max_lanes` erased entries, so that a kernel may read past the last true one.
  void pad() { std::fill_n(slots_.data() + size_, max_lanes, no_slot); }

  /// The place of a slot that has not been erased.
  std::optional<std::size_t> find(std::size_t bucket, Slot slot) const;
  void erase(std::size_t place);
  /// How a few entries moved by one place.
  struct Shift {
    std::size_t erased;  ///< The place of the erased entry that they filled,
    std::size_t added;   ///< and of the new one that they made way for.
  };
  /// Fails unless an erased entry is near.
  std::optional<Shift> insert(std::size_t bucket, Slot slot);
  /// Puts an erased entry after about every eight, and tells `moved(from, count, to)` of each stretch that it
  /// moves, from the last to the first. `roomy_size` is the size after that.
  void add_room(const std::function<void(std::size_t, std::size_t, std::size_t)>& moved);
  std::size_t roomy_size() const { return size_ + size_ / 8; }
  bool any_erased() const { return any_erased_; }

  std::size_t memory_bytes() const { return bytes_of(starts_, slots_); }

 private:
  std::size_t place_for(std::size_t bucket, Slot slot) const;
  std::uint32_t tally_range(std::span<const std::uint32_t> keys, Range buckets);
  void place_range(const Members& members, const std::uint32_t* keys, Range buckets);

  std::vector<std::uint32_t> starts_;
  std::vector<Slot> slots_;
  std::size_t size_ = 0;
  bool any_erased_ = false;
};

}  // namespace hitgrid::detail
