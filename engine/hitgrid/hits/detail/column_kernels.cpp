#include <bit>
#include <hitgrid/hits/detail/column_kernels.hpp>
#include <hitgrid/hits/detail/targets.hpp>
#include <limits>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitgrid/hits/detail/column_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Most are plain loops, which the compiler turns into vector code once for each instruction set.
HWY_BEFORE_NAMESPACE();
namespace hitgrid::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Maps the bits of a float to an integer of the same order, and back. Compilers keep a float's minimum
// scalar, for fear of NaN; here NaN simply lies beyond both infinities.
template <class Bits>
HWY_INLINE Bits reorder(Bits bits) {
  return bits ^ ((bits >> (sizeof(Bits) * 8 - 1)) & std::numeric_limits<Bits>::max());
}

template <class Number>
HWY_INLINE Extremes scan(const char* first, std::size_t stride, Range range) {
  using Bits = std::conditional_t<sizeof(Number) == 4, std::int32_t, std::int64_t>;
  Bits least = std::numeric_limits<Bits>::max();
  Bits greatest = std::numeric_limits<Bits>::min();
  for (std::size_t index = range.begin; index < range.end; ++index) {
    Bits bits;
    std::memcpy(&bits, first + index * stride, sizeof bits);
    bits = reorder(bits);
    least = bits < least ? bits : least;
    greatest = bits > greatest ? bits : greatest;
  }
  return {std::bit_cast<Number>(reorder(least)), std::bit_cast<Number>(reorder(greatest))};
}

template <class Number>
HWY_INLINE void copy(const char* HWY_RESTRICT first, std::size_t stride, Range range,
                     Number* HWY_RESTRICT array) {
  for (std::size_t index = range.begin; index < range.end; ++index) {
    Number value;
    std::memcpy(&value, first + index * stride, sizeof value);
    array[index] = value;
  }
}

template <class Number>
HWY_INLINE void zip(const char* HWY_RESTRICT x, std::size_t x_stride, const char* HWY_RESTRICT y,
                    std::size_t y_stride, Range range, Number* HWY_RESTRICT pairs) {
  for (std::size_t index = range.begin; index < range.end; ++index) {
    Number first;
    Number second;
    std::memcpy(&first, x + index * x_stride, sizeof first);
    std::memcpy(&second, y + index * y_stride, sizeof second);
    pairs[2 * index] = first;
    pairs[2 * index + 1] = second;
  }
}

// Each common stride gets a loop of its own, in which it is a constant.
template <class Number>
Extremes scan_any(const Numbers& numbers, Range range) {
  const auto* first = static_cast<const char*>(numbers.first());
  switch (numbers.stride()) {
    case sizeof(Number): return scan<Number>(first, sizeof(Number), range);
    case 2 * sizeof(Number): return scan<Number>(first, 2 * sizeof(Number), range);
    default: return scan<Number>(first, numbers.stride(), range);
  }
}

template <class Number>
void copy_any(const Numbers& numbers, Range range, Number* array) {
  const auto* first = static_cast<const char*>(numbers.first());
  switch (numbers.stride()) {
    case sizeof(Number): return copy(first, sizeof(Number), range, array);
    default: return copy(first, numbers.stride(), range, array);
  }
}

template <class Number>
void zip_any(const Numbers& xs, const Numbers& ys, Range range, Number* pairs) {
  constexpr std::size_t size = sizeof(Number);
  const auto* x = static_cast<const char*>(xs.first());
  const auto* y = static_cast<const char*>(ys.first());
  if (xs.stride() == size && ys.stride() == size) return zip(x, size, y, size, range, pairs);
  if (xs.stride() != 2 * size || ys.stride() != 2 * size || y != x + size) {
    return zip(x, xs.stride(), y, ys.stride(), range, pairs);
  }
  std::memcpy(pairs + 2 * range.begin, x + 2 * size * range.begin, 2 * size * range.size());
}

void zip_range(const Numbers& x, const Numbers& y, Range range, void* array) {
  if (x.holds_doubles()) return zip_any(x, y, range, static_cast<double*>(array));
  zip_any(x, y, range, static_cast<float*>(array));
}

Extremes find_extremes(const Numbers& numbers, Range range) {
  return numbers.holds_doubles() ? scan_any<double>(numbers, range) : scan_any<float>(numbers, range);
}

// Even lanes see only x, and odd lanes only y. The last vector may overlap the one before it.
std::array<Extremes, 2> find_pair_extremes(const Numbers& x, const Numbers& y, Range range) {
  const hn::CappedTag<std::int32_t, max_lanes> ints;
  const std::size_t lanes = hn::Lanes(ints);
  const auto* const first = static_cast<const std::int32_t*>(x.first());
  const bool packed = !x.holds_doubles() && !y.holds_doubles() && x.stride() == 8 && y.stride() == 8 &&
                      y.first() == first + 1;
  if (!packed || lanes < 2 || 2 * range.size() < lanes)
    return {find_extremes(x, range), find_extremes(y, range)};
  const auto magnitude = hn::Set(ints, std::numeric_limits<std::int32_t>::max());
  auto least = magnitude;
  auto greatest = hn::Not(magnitude);
  for (std::size_t index = 2 * range.begin; index < 2 * range.end; index += lanes) {
    const auto bits = hn::LoadU(ints, first + std::min(index, 2 * range.end - lanes));
    const auto ordered = hn::Xor(bits, hn::And(hn::BroadcastSignBit(bits), magnitude));
    least = hn::Min(least, ordered);
    greatest = hn::Max(greatest, ordered);
  }
  const auto value = [](std::int32_t ordered) { return std::bit_cast<float>(reorder(ordered)); };
  const auto lowest = hn::Not(magnitude);
  return {{{value(hn::GetLane(hn::MinOfLanes(ints, hn::OddEven(magnitude, least)))),
            value(hn::GetLane(hn::MaxOfLanes(ints, hn::OddEven(lowest, greatest))))},
           {value(hn::GetLane(hn::MinOfLanes(ints, hn::OddEven(least, magnitude)))),
            value(hn::GetLane(hn::MaxOfLanes(ints, hn::OddEven(greatest, lowest))))}}};
}

void copy_range(const Numbers& numbers, Range range, void* array) {
  if (numbers.holds_doubles()) return copy_any(numbers, range, static_cast<double*>(array));
  copy_any(numbers, range, static_cast<float*>(array));
}

}  // namespace
}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitgrid::detail {

HWY_EXPORT(find_extremes);
HWY_EXPORT(find_pair_extremes);
HWY_EXPORT(copy_range);
HWY_EXPORT(zip_range);

Extremes extremes_of(const Numbers& numbers, Range range) {
  return HWY_DYNAMIC_DISPATCH(find_extremes)(numbers, range);
}

std::array<Extremes, 2> extremes_of(const Numbers& x, const Numbers& y, Range range) {
  return HWY_DYNAMIC_DISPATCH(find_pair_extremes)(x, y, range);
}

void copy_numbers(const Numbers& numbers, Range range, void* array) {
  HWY_DYNAMIC_DISPATCH(copy_range)(numbers, range, array);
}

void copy_pairs(const Numbers& x, const Numbers& y, Range range, void* array) {
  HWY_DYNAMIC_DISPATCH(zip_range)(x, y, range, array);
}

}  // namespace hitgrid::detail
#endif
