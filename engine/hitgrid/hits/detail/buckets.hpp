#pragma once

#include <hitgrid/hits/detail/members.hpp>
#include <hitgrid/hits/detail/tasks.hpp>

namespace hitgrid::detail {

/// Slots, sorted by bucket and then by slot, so that neighbouring buckets are one run of memory.
class Buckets {
 public:
  /// An erased entry keeps its place and its slot, with this bit set.
  static constexpr Slot erased = 0x8000'0000;

  /// `keys` has each member's bucket, and `max_lanes` to spare. A key of `count` leaves the member out.
  void sort(const Members& members, const std::uint32_t* keys, std::size_t count, Executor* executor);

  /// Where a bucket begins. That of `count` is where the last one ends.
  std::uint32_t start(std::size_t bucket) const { return starts_[bucket]; }
  const std::uint32_t* starts() const { return starts_.data(); }
  const Slot* slots() const { return slots_.data(); }
  std::size_t size() const { return size_; }
  std::span<const Slot> left_out() const { return {slots() + size(), slots() + starts_.back()}; }

  /// The place of a slot that has not been erased.
  std::optional<std::size_t> find(std::size_t bucket, Slot slot) const;
  void erase(std::size_t place);
  bool any_erased() const { return any_erased_; }

  std::size_t memory_bytes() const { return bytes_of(starts_, slots_); }

 private:
  void sort_range(const Members& members, const std::uint32_t* keys, Range buckets);

  std::vector<std::uint32_t> starts_;
  std::vector<Slot> slots_;
  std::size_t size_ = 0;
  bool any_erased_ = false;
};

}  // namespace hitgrid::detail
