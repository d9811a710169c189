#pragma once

#include <hitgrid/geometry/limits.hpp>
#include <span>
#include <vector>

namespace hitgrid::detail {

/// Writes slots into a vector from its start. The vector's size marks the room, not the contents, so that
/// vector instructions may write past the last hit.
class HitBuffer {
 public:
  explicit HitBuffer(std::vector<Slot>& storage) : storage_(storage) {}

  std::size_t size() const { return size_; }
  void set_size(std::size_t size) { size_ = size; }
  std::span<Slot> from(std::size_t first) { return {storage_.data() + first, size_ - first}; }

  /// Where up to `count` more slots may be written. `keep_until` then says how many count.
  Slot* room(std::size_t count) {
    if (size_ + count > storage_.size()) storage_.resize(size_ + count);
    return storage_.data() + size_;
  }
  void keep_until(const Slot* end) { size_ = static_cast<std::size_t>(end - storage_.data()); }

  void add(Slot slot) {
    if (size_ == storage_.size()) room(16);
    storage_[size_++] = slot;
  }

  /// Of the slots from `first` on, keeps those that pass, in their order.
  template <class Test>
  void keep_if(std::size_t first, const Test& passes) {
    Slot* kept = storage_.data() + first;
    for (const Slot slot : from(first)) {
      *kept = slot;
      kept += passes(slot) ? 1 : 0;
    }
    keep_until(kept);
  }

 private:
  std::vector<Slot>& storage_;
  std::size_t size_ = 0;
};

}  // namespace hitgrid::detail
