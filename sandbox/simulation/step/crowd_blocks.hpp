#pragma once

#include <algorithm>
#include <cstddef>

#include "base/thread_pool.hpp"

/// Passes over all agents of a frame, on all cores once that pays.
namespace hitgrid::sandbox {

inline constexpr std::size_t agents_in_block = 32'768;

constexpr std::size_t blocks_of(std::size_t agents) {
  return (agents + agents_in_block - 1) / agents_in_block;
}

/// Null for a crowd that is done before another thread could wake.
inline Executor* threads_for(std::size_t agents) { return blocks_of(agents) > 1 ? &thread_pool() : nullptr; }

/// Calls `visit(block, first slot, end slot)` for each block, perhaps from several threads.
template <class Visit>
void for_each_crowd_block(std::size_t agents, const Visit& visit) {
  const auto task = [&](std::size_t block) {
    visit(block, block * agents_in_block, std::min(agents, (block + 1) * agents_in_block));
  };
  if (Executor* const threads = threads_for(agents)) {
    threads->run(blocks_of(agents), task);
  } else if (agents > 0) {
    task(0);
  }
}

}  // namespace hitgrid::sandbox
