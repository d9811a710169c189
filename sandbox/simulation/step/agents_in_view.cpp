#include "simulation/step/agents_in_view.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <functional>

#include "simulation/step/crowd_blocks.hpp"

namespace hitgrid::sandbox {

std::optional<std::vector<Slot>> agents_in_view(const Frame& frame, io::MapName map, const Box& view,
                                                std::size_t most) {
  std::vector<std::vector<Slot>> by_block(blocks_of(frame.agents.size()));
  std::atomic<std::size_t> count = 0;
  const Vec2 centre = view.centre();
  const Vec2 half = view.size() * 0.5;
  for_each_crowd_block(frame.agents.size(), [&](std::size_t block, std::size_t first, std::size_t end) {
    if (count > most) return;
    for (std::size_t slot = first; slot < end; ++slot) {
      const Agent& agent = frame.agents[slot];
      // One comparison, which nearly always fails, where four would each be a toss of a coin.
      const Vec2 offset = agent.position - centre;
      const double outside = std::max(std::abs(offset.x) - half.x, std::abs(offset.y) - half.y);
      if (outside <= agent.body && frame.exists_on(map, static_cast<Slot>(slot)))
        by_block[block].push_back(static_cast<Slot>(slot));
    }
    count += by_block[block].size();
  });
  if (count > most) return std::nullopt;
  std::vector<Slot> slots;
  slots.reserve(count);
  for (const std::vector<Slot>& found : by_block) slots.insert(slots.end(), found.begin(), found.end());
  return slots;
}

std::vector<std::uint32_t> agents_in_bins(const Frame& frame, io::MapName map, Vec2 corner, double side,
                                          Cell bins) {
  const std::size_t agents = frame.agents.size();
  // Each part needs bins of its own, so there are few.
  constexpr std::size_t most_parts = 4;
  const std::size_t parts = std::clamp<std::size_t>(blocks_of(agents) / 4, 1, most_parts);
  std::vector<std::vector<std::uint32_t>> counts(parts);
  const Vec2 limit{static_cast<double>(bins.x), static_cast<double>(bins.y)};
  thread_pool().run(parts, [&](std::size_t part) {
    std::vector<std::uint32_t> own(bins.x * bins.y);
    const bool all_maps = map.blank();
    const double scale = 1 / side;
    for (std::size_t slot = agents * part / parts, end = agents * (part + 1) / parts; slot < end; ++slot) {
      const Vec2 bin = (frame.agents[slot].position - corner) * scale;
      if (bin.x >= 0 && bin.y >= 0 && bin.x < limit.x && bin.y < limit.y &&
          (all_maps || frame.exists_on(map, static_cast<Slot>(slot))))
        own[static_cast<std::int64_t>(bin.y) * bins.x + static_cast<std::int64_t>(bin.x)] +=
            frame.present[slot];
    }
    counts[part] = std::move(own);
  });
  for (std::size_t part = 1; part < parts; ++part)
    std::ranges::transform(counts[0], counts[part], counts[0].begin(), std::plus());
  return std::move(counts[0]);
}

}  // namespace hitgrid::sandbox
