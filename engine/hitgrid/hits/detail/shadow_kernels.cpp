#include <algorithm>
#include <cstring>
#include <hitgrid/hits/detail/shadow_kernels.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitgrid/hits/detail/shadow_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hitgrid/hits/detail/compress-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace hitgrid::detail::HWY_NAMESPACE {
namespace {

// The first loop does nothing but fetch, so its cache misses overlap. The others run over whole vectors, the
// last of which is filled with copies of the first position.
template <class Number>
HWY_INLINE void offsets_from(const Number* positions, std::span<const Slot> slots, Vec2 eye,
                             EyeOffsets& offsets) {
  alignas(64) std::array<Number, 2 * (EyeOffsets::most + max_lanes)> pairs;
  const std::size_t lanes = hn::Lanes(Floats());
  for (std::size_t index = 0; index < slots.size(); ++index) {
    std::memcpy(&pairs[2 * index], positions + 2 * std::size_t{slots[index]}, 2 * sizeof(Number));
  }
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    std::memcpy(&pairs[2 * (slots.size() + lane)], positions + 2 * std::size_t{slots[0]}, 2 * sizeof(Number));
  }
  const std::size_t count = (slots.size() + lanes - 1) / lanes * lanes;
  float* HWY_RESTRICT const x = offsets.x.data();
  float* HWY_RESTRICT const y = offsets.y.data();
  for (std::size_t index = 0; index < count; ++index) {
    x[index] = static_cast<float>(pairs[2 * index] - eye.x);
    y[index] = static_cast<float>(pairs[2 * index + 1] - eye.y);
  }
  Values least_x = all(0), least_y = all(0), greatest_x = all(0), greatest_y = all(0);
  for (std::size_t index = 0; index < count; index += lanes) {
    least_x = hn::Min(least_x, hn::Load(Floats(), x + index));
    least_y = hn::Min(least_y, hn::Load(Floats(), y + index));
    greatest_x = hn::Max(greatest_x, hn::Load(Floats(), x + index));
    greatest_y = hn::Max(greatest_y, hn::Load(Floats(), y + index));
  }
  offsets.bounds = {
      {hn::GetLane(hn::MinOfLanes(Floats(), least_x)), hn::GetLane(hn::MinOfLanes(Floats(), least_y))},
      {hn::GetLane(hn::MaxOfLanes(Floats(), greatest_x)), hn::GetLane(hn::MaxOfLanes(Floats(), greatest_y))}};
}

void eye_offsets(const AgentStore& agents, std::span<const Slot> slots, Vec2 eye, EyeOffsets& offsets) {
  const Column& positions = agents.positions();
  if (positions.holds_doubles()) return offsets_from(positions.doubles(), slots, eye, offsets);
  offsets_from(positions.floats(), slots, eye, offsets);
}

SortedBySight sort_by_shadows(std::span<const Slot> slots, const EyeOffsets& offsets,
                              std::span<const Shadow> shadows, SortedBySight out) {
  const Ints ints;
  for (std::size_t index = 0; index < slots.size(); index += hn::Lanes(ints)) {
    const Values x = hn::Load(Floats(), &offsets.x[index]);
    const Values y = hn::Load(Floats(), &offsets.y[index]);
    Values deepest = all(-2);
    for (const Shadow& shadow : shadows) {
      const Values right = hn::MulAdd(x, all(shadow.right_x), hn::Mul(y, all(shadow.right_y)));
      const Values left = hn::MulAdd(x, all(shadow.left_x), hn::Mul(y, all(shadow.left_y)));
      const Values behind =
          hn::MulAdd(x, all(shadow.behind_x), hn::MulAdd(y, all(shadow.behind_y), all(shadow.behind)));
      deepest = hn::Max(deepest, hn::Min(hn::Min(right, left), behind));
    }
    const auto some = load_ints(slots.data() + index);
    const auto live = hn::FirstN(ints, slots.size() - index);
    const auto unsure = hn::And(live, hn::RebindMask(ints, hn::Le(hn::Abs(deepest), all(1))));
    if (HWY_UNLIKELY(!hn::AllFalse(ints, unsure))) out.unsure += store_chosen(some, unsure, out.unsure);
    out.seen += store_chosen(some, hn::And(live, hn::RebindMask(ints, hn::Lt(deepest, all(-1)))), out.seen);
  }
  return out;
}

}  // namespace
}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitgrid::detail {

HWY_EXPORT(eye_offsets);
HWY_EXPORT(sort_by_shadows);

void find_eye_offsets(const AgentStore& agents, std::span<const Slot> slots, Vec2 eye, EyeOffsets& offsets) {
  HWY_DYNAMIC_DISPATCH(eye_offsets)(agents, slots, eye, offsets);
}

SortedBySight sort_by_sight(std::span<const Slot> slots, const EyeOffsets& offsets,
                            std::span<const Shadow> shadows, SortedBySight out) {
  return HWY_DYNAMIC_DISPATCH(sort_by_shadows)(slots, offsets, shadows, out);
}

}  // namespace hitgrid::detail
#endif
