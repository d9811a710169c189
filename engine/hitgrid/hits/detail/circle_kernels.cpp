#include <hitgrid/hits/detail/circle_kernels.hpp>
#include <hitgrid/hits/detail/targets.hpp>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitgrid/hits/detail/circle_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hitgrid/hits/detail/compress-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace hitgrid::detail::HWY_NAMESPACE {
namespace {

template <bool Bodies>
HWY_INLINE Slot* test_nearby(const NearbyAgents& agents, const NearbyCircle circle, Slot* out) {
  const Floats floats;
  // Copies, which no store can be taken to change.
  const Slot* const all_slots = agents.slots.data();
  const float* const all_x = agents.x.data();
  const float* const all_y = agents.y.data();
  const float* const bodies = agents.body.data();
  const std::size_t count = agents.slots.size();
  const auto caster = hn::Set(Ints(), static_cast<std::int32_t>(circle.caster));
  Values closest = all(std::numeric_limits<float>::max());
  for (std::size_t place = 0; place < count; place += hn::Lanes(floats)) {
    const Values x = hn::Sub(hn::LoadU(floats, all_x + place), all(circle.x));
    const Values y = hn::Sub(hn::LoadU(floats, all_y + place), all(circle.y));
    Values reach = all(circle.radius);
    if constexpr (Bodies) reach = hn::Add(reach, hn::LoadU(floats, bodies + place));
    const Values score = hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Neg(hn::Mul(reach, reach))));
    closest = hn::Min(closest, hn::Abs(score));
    const auto slots = load_ints(all_slots + place);
    const auto inside = hn::RebindMask(Ints(), hn::Lt(score, all(0)));
    out += store_chosen(slots, hn::AndNot(hn::Eq(slots, caster), inside), out);
  }
  return hn::AllTrue(floats, hn::Gt(closest, all(circle.band))) ? out : nullptr;
}

Slot* test_circle(const NearbyAgents& agents, const NearbyCircle& circle, Slot* out) {
  return agents.body.empty() ? test_nearby<false>(agents, circle, out)
                             : test_nearby<true>(agents, circle, out);
}

}  // namespace
}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitgrid::detail {

HWY_EXPORT(test_circle);

Slot* write_circle_hits(const NearbyAgents& agents, const NearbyCircle& circle, Slot* out) {
  return HWY_DYNAMIC_DISPATCH(test_circle)(agents, circle, out);
}

}  // namespace hitgrid::detail
#endif
