#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace hitgrid::detail {

/// Whether to give back the room of a list that needs only so much of it.
constexpr bool is_wasteful(std::size_t capacity, std::size_t needed) { return capacity > 3 * needed + 16; }

template <class... Values>
void trim_vectors(std::vector<Values>&... vectors) {
  ((is_wasteful(vectors.capacity(), vectors.size()) ? vectors.shrink_to_fit() : void()), ...);
}

/// Counts ticks, and says when it is time to give back memory.
class TrimClock {
 public:
  bool is_due() { return ++ticks_ % period == 0; }

 private:
  static constexpr unsigned period = 4;
  unsigned ticks_ = 0;
};

/// A list that each tick fills afresh. Unlike a vector it does not clear what is about to be written.
template <class Value>
class Scratch {
 public:
  std::size_t size() const { return size_; }
  Value* data() { return storage_.data(); }
  const Value* data() const { return storage_.data(); }
  Value& operator[](std::size_t index) { return storage_[index]; }
  std::span<Value> all() { return {data(), size_}; }
  std::span<const Value> all() const { return {data(), size_}; }

  void clear() { size_ = 0; }
  void add(const Value& value) { *extend(1) = value; }

  /// Returns the new elements, which are to be written.
  Value* extend(std::size_t count) {
    size_ += count;
    if (size_ > peak_) raise_peak(size_ - count);
    return data() + (size_ - count);
  }

  Value* refill(std::size_t count) {
    clear();
    return extend(count);
  }

  /// Drops the elements from `end` on.
  void cut(const Value* end) { size_ = static_cast<std::size_t>(end - data()); }

  /// Empties the list, and frees it if it has been far too long since the last call.
  void trim() {
    if (is_wasteful(storage_.size(), peak_)) storage_ = std::vector<Value>();
    size_ = peak_ = 0;
  }

  std::size_t memory_bytes() const { return storage_.capacity() * sizeof(Value); }

 private:
  void raise_peak(std::size_t kept) {
    peak_ = size_;
    if (size_ <= storage_.size()) return;
    std::vector<Value> larger(size_ + std::max(kept / 2, size_ / 16));
    std::copy_n(storage_.begin(), kept, larger.begin());
    storage_.swap(larger);
  }

  std::vector<Value> storage_;
  std::size_t size_ = 0;
  std::size_t peak_ = 0;
};

template <class... Lists>
void trim_all(Lists&... lists) {
  (lists.trim(), ...);
}

template <class... Parts>
std::size_t memory_of(const Parts&... parts) {
  return (parts.memory_bytes() + ...);
}

template <class Pair>
struct EventLists {
  Scratch<Pair> left;
  Scratch<Pair> entered;

  void clear() {
    left.clear();
    entered.clear();
  }
  void trim() { trim_all(left, entered); }
  std::size_t memory_bytes() const { return memory_of(left, entered); }
};

}  // namespace hitgrid::detail
