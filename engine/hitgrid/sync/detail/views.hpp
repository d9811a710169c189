#pragma once

#include <algorithm>
#include <hitgrid/hits/detail/memory.hpp>
#include <hitgrid/sync/interest.hpp>

namespace hitgrid::detail {

/// A reused list of events. Unlike a vector it grows without clearing what is about to be written.
class PairList {
 public:
  void clear() { size_ = 0; }
  void add(Slot first, Slot second) { *extend(1) = {first, second}; }
  void add(Slot first, std::span<const Slot> others) {
    SlotPair* pair = extend(others.size());
    for (const Slot other : others) *pair++ = {first, other};
  }
  std::span<const SlotPair> pairs() const { return {storage_.data(), size_}; }
  std::size_t memory_bytes() const { return bytes_of(storage_); }

 private:
  SlotPair* extend(std::size_t count) {
    if (size_ + count > storage_.size()) storage_.resize(size_ + count + spare);
    size_ += count;
    return storage_.data() + (size_ - count);
  }

  static constexpr std::size_t spare = 4096;
  std::vector<SlotPair> storage_;
  std::size_t size_ = 0;
};

struct EventLists {
  PairList left;
  PairList entered;
};

/// One kind of view, over the agents as they stood at the last tick. `positions` is by slot.
class Views {
 public:
  virtual ~Views() = default;

  virtual void insert(std::span<const Slot> slots, std::span<const Vec2> positions) = 0;
  virtual void erase(std::span<const Slot> slots) = 0;
  /// Moves all these agents at once, and adds the events.
  virtual void move(std::span<const Slot> slots, std::span<const Vec2> positions, EventLists& events) = 0;

  /// Both need a slot in use.
  virtual void in_view(Slot slot, std::vector<Slot>& seen) const = 0;
  virtual Box bounds(Slot slot) const = 0;

  virtual std::size_t memory_bytes() const = 0;
};

std::unique_ptr<Views> circle_views(double radius, double margin);
std::unique_ptr<Views> block_views(CellSize block, double margin);

}  // namespace hitgrid::detail
