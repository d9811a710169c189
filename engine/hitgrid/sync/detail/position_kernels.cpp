#include <hitgrid/hits/detail/targets.hpp>
#include <hitgrid/sync/detail/position_kernels.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitgrid/sync/detail/position_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hitgrid/hits/detail/compress-inl.hpp>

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
  std::uint32_t any_left_out = 0;
  for (std::size_t slot = 0; slot < count; ++slot) {
    const Vec2 was{before[slot].x, before[slot].y};
    const Vec2 is{now[slot].x, now[slot].y};
    const SweepPlace place = layout.place_of(was, is);
    const std::uint32_t left_out = (int{layout.walks(was, is)} & int{layout.is_unwrapped(is)}) != 0 ? 0 : ~0U;
    cells[slot] = (layout.cell_of(place) & ~left_out) | (layout.cell_count() & left_out);
    moves[slot].before = place.move.before;
    moves[slot].now = place.move.now;
    any_left_out |= left_out;
  }
  return any_left_out == 0;
}

void pick_all(const void* pairs, const std::uint32_t* order, std::size_t count, std::uint32_t* firsts,
              std::uint32_t* seconds) {
  const auto* const numbers = static_cast<const std::int32_t*>(pairs);
  for (std::size_t at = 0; at < count; at += hn::Lanes(Ints())) {
    const auto places = hn::ShiftLeft<1>(load_ints(order + at));
    store_ints(hn::GatherIndex(Ints(), numbers, places), firsts + at);
    store_ints(hn::GatherIndex(Ints(), numbers + 1, places), seconds + at);
  }
}

void tag_all(std::span<std::uint32_t> order, std::uint32_t slots, const Tag* added) {
  const Ints ints;
  const auto tag_each = [&](std::span<std::uint32_t> numbers) {
    for (std::uint32_t& number : numbers)
      number = number < slots ? number | tag_walker : added[number - slots];
  };
  for (; order.size() >= hn::Lanes(ints); order = order.subspan(hn::Lanes(ints))) {
    const auto numbers = load_ints(order.data());
    if (hn::AllTrue(ints, hn::Lt(numbers, hn::Set(ints, static_cast<std::int32_t>(slots))))) {
      store_ints(hn::Or(numbers, hn::Set(ints, tag_walker)), order.data());
    } else {
      tag_each(order.first(hn::Lanes(ints)));
    }
  }
  tag_each(order);
}

}  // namespace
}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitgrid::detail {

HWY_EXPORT(copy_all);
HWY_EXPORT(pack_all);
HWY_EXPORT(pick_all);
HWY_EXPORT(tag_all);

bool copy_positions(Numbers x, Numbers y, Strided<std::uint8_t> present, std::span<Vec2> out) {
  return out.empty() || HWY_DYNAMIC_DISPATCH(copy_all)(x, y, present, out);
}

bool pack_positions(std::span<const Vec2> before, std::span<const Vec2> now, const SweepLayout& layout,
                    std::uint32_t* cells, PackedMove* moves) {
  return HWY_DYNAMIC_DISPATCH(pack_all)(before.data(), now.data(), now.size(), layout, cells, moves);
}

void pick_pairs(const void* pairs, const std::uint32_t* order, std::size_t count, std::uint32_t* firsts,
                std::uint32_t* seconds) {
  HWY_DYNAMIC_DISPATCH(pick_all)(pairs, order, count, firsts, seconds);
}

void tag_order(std::span<std::uint32_t> order, std::uint32_t slots, const Tag* added) {
  HWY_DYNAMIC_DISPATCH(tag_all)(order, slots, added);
}

}  // namespace hitgrid::detail
#endif
