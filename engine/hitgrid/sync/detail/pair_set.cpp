#include <algorithm>
#include <bit>
#include <hitgrid/sync/detail/pair_set.hpp>
#include <utility>

namespace hitgrid::detail {

void PairSet::insert(std::uint64_t key) {
  if (2 * ++size_ > keys_.size()) rebuild(std::max<std::size_t>(2 * keys_.size(), 16));
  keys_[place_of(key)] = key;
}

bool PairSet::erase(std::uint64_t key) {
  if (size_ == 0) return false;
  std::size_t hole = place_of(key);
  if (keys_[hole] != key) return false;
  // A later key whose search passes the hole moves back into it.
  const std::size_t mask = keys_.size() - 1;
  for (std::size_t next = (hole + 1) & mask; keys_[next] != vacant; next = (next + 1) & mask) {
    if (((next - home_of(keys_[next])) & mask) < ((next - hole) & mask)) continue;
    keys_[hole] = keys_[next];
    hole = next;
  }
  keys_[hole] = vacant;
  --size_;
  return true;
}

void PairSet::trim() {
  if (keys_.size() > 16 * size_) rebuild(size_ == 0 ? 0 : std::bit_ceil(4 * size_));
}

std::size_t PairSet::place_of(std::uint64_t key) const {
  std::size_t place = home_of(key);
  while (keys_[place] != key && keys_[place] != vacant) place = (place + 1) & (keys_.size() - 1);
  return place;
}

void PairSet::rebuild(std::size_t capacity) {
  const std::vector<std::uint64_t> old = std::exchange(keys_, std::vector<std::uint64_t>(capacity, vacant));
  shift_ = 64 - std::countr_zero(capacity);
  for (const std::uint64_t key : old) {
    if (key != vacant) keys_[place_of(key)] = key;
  }
}

}  // namespace hitgrid::detail
