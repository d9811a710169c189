#pragma once

#include <vector>

namespace hitgrid::detail {

/// From this many agents on, an index has outgrown the processor's own caches, and prefetching pays.
inline constexpr std::size_t many_agents = 200'000;

/// g++ takes a function that only prefetches for one that does nothing, and drops calls that it has not
/// inlined.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

template <class... Values>
std::size_t bytes_of(const std::vector<Values>&... vectors) {
  return ((vectors.capacity() * sizeof(Values)) + ...);
}

/// Sizes a vector whose contents are about to be replaced. It grows by a sixteenth, where a vector would
/// double, which is enough that a size that wavers stops allocating.
template <class Value>
void size_for_overwrite(std::vector<Value>& values, std::size_t count) {
  if (count > values.capacity()) {
    std::vector<Value> larger;
    larger.reserve(values.capacity() == 0 ? count : count + count / 16);
    values.swap(larger);
  }
  values.resize(count);
}

/// Lengthens a vector, with an eighth to spare when it must move.
template <class Value>
void grow_to(std::vector<Value>& values, std::size_t count, Value filler) {
  if (count > values.capacity()) values.reserve(count + count / 8 + 16);
  if (count > values.size()) values.resize(count, filler);
}

}  // namespace hitgrid::detail
