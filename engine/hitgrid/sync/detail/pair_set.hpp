#pragma once

#include <cstddef>
#include <cstdint>
#include <hitgrid/hits/detail/memory.hpp>
#include <vector>

namespace hitgrid::detail {

/// A set of pairs of slots, each as one number. It probes linearly in one array, since a large crowd adds and
/// drops a hundred thousand in a tick.
class PairSet {
 public:
  bool contains(std::uint64_t key) const { return size_ > 0 && keys_[place_of(key)] == key; }
  /// The key must be new.
  void insert(std::uint64_t key);
  /// Returns whether it was there.
  bool erase(std::uint64_t key);
  /// Where a search for the key will look, for prefetching.
  const void* home_address(std::uint64_t key) const { return keys_.empty() ? nullptr : &keys_[home_of(key)]; }

  void trim();
  std::size_t memory_bytes() const { return bytes_of(keys_); }

 private:
  static constexpr std::uint64_t vacant = ~std::uint64_t{0};

  std::size_t home_of(std::uint64_t key) const {
    key *= 0x9E37'79B9'7F4A'7C15;
    return static_cast<std::size_t>((key ^ key >> 32) * 0x9E37'79B9'7F4A'7C15 >> shift_);
  }
  /// Where the key is, or would go.
  std::size_t place_of(std::uint64_t key) const;
  void rebuild(std::size_t capacity);

  std::vector<std::uint64_t> keys_;  ///< A power of two of them, at most half in use.
  std::size_t size_ = 0;
  int shift_ = 0;
};

}  // namespace hitgrid::detail
