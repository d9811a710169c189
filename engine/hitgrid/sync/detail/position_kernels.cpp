#include <hitgrid/hits/detail/targets.hpp>
#include <hitgrid/sync/detail/position_kernels.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitgrid/sync/detail/position_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hitgrid::detail::HWY_NAMESPACE {
namespace {

template <class Number>
HWY_INLINE double number_at(const char* first, std::size_t offset) {
  Number value;
  std::memcpy(&value, first + offset, sizeof value);
  return value;
}

HWY_INLINE std::uint64_t is_past_limits(Vec2 position) {
  return std::uint64_t{!(std::abs(position.x) <= max_coordinate)} |
         std::uint64_t{!(std::abs(position.y) <= max_coordinate)};
}

template <class Number>
HWY_INLINE bool copy_strided(const char* x, const char* y, std::size_t stride, Vec2* HWY_RESTRICT out,
                             std::size_t count) {
  std::uint64_t bad = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const Vec2 position{number_at<Number>(x, index * stride), number_at<Number>(y, index * stride)};
    bad |= is_past_limits(position);
    out[index].x = position.x;
    out[index].y = position.y;
  }
  return bad == 0;
}

// The two usual layouts get loops of their own, in which the stride is a constant.
template <class Number>
bool copy_as(Numbers x, Numbers y, std::span<Vec2> out) {
  constexpr std::size_t size = sizeof(Number);
  const auto* const xs = static_cast<const char*>(x.first());
  const auto* const ys = static_cast<const char*>(y.first());
  if (x.stride() == size) return copy_strided<Number>(xs, ys, size, out.data(), out.size());
  if (x.stride() == 2 * size && ys == xs + size) {
    return copy_strided<Number>(xs, xs + size, 2 * size, out.data(), out.size());
  }
  return copy_strided<Number>(xs, ys, x.stride(), out.data(), out.size());
}

bool copy_all(Numbers x, Numbers y, Strided<std::uint8_t> present, std::span<Vec2> out) {
  if (!present && x.holds_doubles() == y.holds_doubles() && x.stride() == y.stride()) {
    return x.holds_doubles() ? copy_as<double>(x, y, out) : copy_as<float>(x, y, out);
  }
  std::uint64_t bad = 0;
  for (std::size_t slot = 0; slot < out.size(); ++slot) {
    if (present && present[slot] == 0) {
      out[slot] = nowhere;
    } else {
      out[slot] = {x[slot], y[slot]};
      bad |= is_past_limits(out[slot]);
    }
  }
  return bad == 0;
}

bool pack_all(const Vec2* before, const Vec2* now, std::size_t count, const SweepLayout layout,
              std::uint32_t* HWY_RESTRICT cells, PackedMove* HWY_RESTRICT moves) {
  std::uint32_t any_jumps = 0;
  for (std::size_t slot = 0; slot < count; ++slot) {
    const Vec2 was{before[slot].x, before[slot].y};
    const Vec2 is{now[slot].x, now[slot].y};
    const SweepPlace place = layout.place_of(was, is);
    const std::uint32_t jumps = layout.walks(was, is) ? 0 : ~0U;
    cells[slot] = (layout.cell_of(place) & ~jumps) | (layout.cell_count() & jumps);
    moves[slot].before = place.move.before;
    moves[slot].now = place.move.now;
    any_jumps |= jumps;
  }
  return any_jumps == 0;
}

}  // namespace
}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitgrid::detail {

HWY_EXPORT(copy_all);
HWY_EXPORT(pack_all);

bool copy_positions(Numbers x, Numbers y, Strided<std::uint8_t> present, std::span<Vec2> out) {
  return out.empty() || HWY_DYNAMIC_DISPATCH(copy_all)(x, y, present, out);
}

bool pack_positions(std::span<const Vec2> before, std::span<const Vec2> now, const SweepLayout& layout,
                    std::uint32_t* cells, PackedMove* moves) {
  return HWY_DYNAMIC_DISPATCH(pack_all)(before.data(), now.data(), now.size(), layout, cells, moves);
}

}  // namespace hitgrid::detail
#endif
