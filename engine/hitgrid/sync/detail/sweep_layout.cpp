#include <array>
#include <hitgrid/sync/detail/sweep_layout.hpp>

namespace hitgrid::detail {
namespace {

/// The bits that number `count` rows or columns.
int bits_to_number(double count) {
  constexpr double most = 1 << 18;
  return static_cast<int>(std::bit_width(static_cast<std::uint32_t>(std::clamp(count, 0.0, most - 1))));
}

}  // namespace

CrowdSample sample_crowd(const AgentPositions& positions) {
  CrowdSample crowd;
  std::array<double, 128> moves{};
  std::size_t count = 0;
  for_a_sample(positions.slot_count(), moves.size(), [&](Slot slot) {
    const Vec2 before = positions.before()[slot];
    const Vec2 now = positions.now()[slot];
    crowd.bounds.include(before);
    crowd.bounds.include(now);
    if (is_somewhere(now - before))
      moves[count++] = std::max(std::abs(now.x - before.x), std::abs(now.y - before.y));
  });
  if (count == 0) return crowd;
  const std::span sampled = std::span(moves).first(count);
  const auto high = sampled.end() - 1 - static_cast<std::ptrdiff_t>(count / 24);
  std::ranges::nth_element(sampled, high);
  crowd.long_move = 1.5 * *high;
  return crowd;
}

SweepLayout SweepLayout::plan(const CrowdSample& crowd, std::size_t agents, double reach) {
  constexpr double row_steps = 1 << row_shift;
  constexpr double finest_scale = 1e7;
  SweepLayout layout;
  layout.longest_walk = std::clamp(crowd.long_move, reach / 32, reach * 0.99);
  layout.scale = std::min((row_steps - middle_error) / (reach + layout.longest_walk), finest_scale);

  // Narrow columns save tests, but with more cells than agents the sort would cost more than they save.
  const Vec2 size = crowd.bounds.size() * (layout.scale / row_steps);
  const int budget = bits_to_number(static_cast<double>(agents) / 2);
  int row_bits = std::max(bits_to_number(size.y), 2);
  int square_bits = std::max(bits_to_number(size.x), 3);
  const int split_bits = std::clamp(budget - row_bits - square_bits, 1, 3);
  while (row_bits + square_bits > std::max(budget + 1, 5))
    --(square_bits > std::max(row_bits, 3) ? square_bits : row_bits);
  layout.rows = 1U << row_bits;
  layout.column_bits = square_bits + split_bits;
  layout.column_shift = row_shift - split_bits;
  return layout;
}

}  // namespace hitgrid::detail
