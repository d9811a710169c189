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

double quantile(std::span<double> values, double share) {
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, place);
  return *place;
}

CrowdSample sample_crowd(const AgentPositions& positions) {
  constexpr std::size_t most = 96;
  std::array<double, most> x{};
  std::array<double, most> y{};
  std::array<double, most> moves{};
  std::size_t agents = 0;
  std::size_t stayers = 0;
  CrowdSample crowd;
  for_a_sample(positions.slot_count(), most, [&](Slot slot) {
    const Vec2 before = positions.before()[slot];
    const Vec2 now = positions.now()[slot];
    const Vec2 place = is_somewhere(now) ? now : before;
    if (!is_somewhere(place)) return;
    crowd.bounds.include(place);
    x[agents] = place.x;
    y[agents++] = place.y;
    if (is_somewhere(now - before))
      moves[stayers++] = std::max(std::abs(now.x - before.x), std::abs(now.y - before.y));
  });
  if (agents > 0) crowd.median = {quantile({x.data(), agents}, 0.5), quantile({y.data(), agents}, 0.5)};
  if (stayers > 0) crowd.long_move = 1.5 * quantile({moves.data(), stayers}, 0.95);
  return crowd;
}

SweepLayout SweepLayout::plan(const CrowdSample& crowd, std::size_t agents, double reach) {
  constexpr double row_steps = 1 << row_shift;
  constexpr double finest_scale = 1e7;
  SweepLayout layout;
  layout.longest_walk = std::clamp(crowd.long_move, reach / 32, reach * 0.99);
  layout.scale = std::min((row_steps - middle_error) / (reach + layout.longest_walk), finest_scale);

  // Narrow columns save tests, but with more cells than agents the sort would cost more than they save.
  const Vec2 size = crowd.bounds.size() * (layout.scale / row_steps) + Vec2{2, 2};
  const int budget = bits_to_number(static_cast<double>(agents) / 2);
  int row_bits = std::max(bits_to_number(size.y), 2);
  int square_bits = std::max(bits_to_number(size.x), 3);
  const int split_bits = std::clamp(budget - row_bits - square_bits, 1, 3);
  while (row_bits + square_bits > std::max(budget + 1, 5))
    --(square_bits > std::max(row_bits, 3) ? square_bits : row_bits);
  layout.rows = 1U << row_bits;
  layout.column_bits = square_bits + split_bits;
  layout.column_shift = row_shift - split_bits;

  const Vec2 half = Vec2{(1 << square_bits) - 2.0, layout.rows - 2.0} * (row_steps / layout.scale / 2);
  const bool fits = !crowd.bounds.empty() && size.x <= (1 << square_bits) && size.y <= layout.rows;
  const Vec2 centre = fits ? crowd.bounds.centre() : crowd.median;
  layout.unwrapped = {centre - half, centre + half};
  return layout;
}

}  // namespace hitgrid::detail
