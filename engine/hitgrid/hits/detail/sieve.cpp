#include <hitgrid/hits/detail/sieve.hpp>
#include <hitgrid/hits/detail/targets.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitgrid/hits/detail/sieve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hitgrid/hits/detail/compress-inl.hpp>

// Each test gives an agent a score: below minus a band it is surely hit, above the band surely missed.
HWY_BEFORE_NAMESPACE();
namespace hitgrid::detail::HWY_NAMESPACE {
namespace {

using Floats = hn::RebindToFloat<Ints>;
using Values = hn::Vec<Floats>;

HWY_INLINE Values all(float value) { return hn::Set(Floats(), value); }
HWY_INLINE Values squared_length(Values x, Values y) { return hn::MulAdd(x, x, hn::Mul(y, y)); }
HWY_INLINE Values along(Values x, Values y, float unit_x, float unit_y) {
  return hn::MulAdd(x, all(unit_x), hn::Mul(y, all(unit_y)));
}
HWY_INLINE Values leftwards(Values x, Values y, float unit_x, float unit_y) {
  return hn::NegMulAdd(x, all(unit_y), hn::Mul(y, all(unit_x)));
}

constexpr bool has_bars(ShapeKind kind) { return kind == ShapeKind::rect || kind == ShapeKind::cross; }

// Points near an arc are scored by their squared distances, which needs no root and widens the band.
template <ShapeKind Kind, bool Bodies>
HWY_INLINE float band_of(const Sieve& sieve) {
  return Bodies || has_bars(Kind) ? sieve.error : sieve.error * (2 * sieve.radius + sieve.error);
}

template <ShapeKind Kind, bool Bodies>
HWY_INLINE Values bar_score(const Sieve& sieve, Values x, Values y) {
  Values ahead = hn::Abs(hn::Sub(along(x, y, sieve.forward_x, sieve.forward_y), all(sieve.middle)));
  Values aside = hn::Abs(leftwards(x, y, sieve.forward_x, sieve.forward_y));
  if constexpr (Kind == ShapeKind::cross) {
    const Values farther = hn::Max(ahead, aside);
    aside = hn::Min(ahead, aside);
    ahead = farther;
  }
  const Values past_end = hn::Sub(ahead, all(sieve.half_length));
  const Values past_side = hn::Sub(aside, all(sieve.half_width));
  const Values past = hn::Max(past_end, past_side);
  if constexpr (!Bodies) return past;
  const Values outside = hn::Sqrt(squared_length(hn::Max(past_end, all(0)), hn::Max(past_side, all(0))));
  return hn::Add(outside, hn::Min(past, all(0)));
}

template <ShapeKind Kind>
HWY_INLINE Values round_point_score(const Sieve& sieve, Values x, Values y) {
  const Values squared = squared_length(x, y);
  const Values past_rim = hn::Sub(squared, all(sieve.radius * sieve.radius));
  if constexpr (Kind == ShapeKind::circle) return past_rim;
  const Values past_arcs = hn::Max(past_rim, hn::Sub(all(sieve.inner * sieve.inner), squared));
  if constexpr (Kind == ShapeKind::ring) return past_arcs;
  const Values ahead = along(x, y, sieve.forward_x, sieve.forward_y);
  const Values aside = hn::Abs(leftwards(x, y, sieve.forward_x, sieve.forward_y));
  const float widening = 2 * sieve.radius + sieve.error;
  return hn::Max(past_arcs, leftwards(ahead, aside, sieve.edge_x * widening, sieve.edge_y * widening));
}

template <ShapeKind Kind>
HWY_INLINE Values round_body_score(const Sieve& sieve, Values x, Values y) {
  const Values squared = squared_length(x, y);
  const Values reach = hn::Sqrt(squared);
  const Values past_rim = hn::Sub(reach, all(sieve.radius));
  if constexpr (Kind == ShapeKind::circle) return past_rim;
  const Values past_arcs = hn::Max(past_rim, hn::Sub(all(sieve.inner), reach));
  if constexpr (Kind == ShapeKind::ring) return past_arcs;
  const Values ahead = along(x, y, sieve.forward_x, sieve.forward_y);
  const Values aside = hn::Abs(leftwards(x, y, sieve.forward_x, sieve.forward_y));
  const Values up_edge = along(ahead, aside, sieve.edge_x, sieve.edge_y);
  const Values past_edge = leftwards(ahead, aside, sieve.edge_x, sieve.edge_y);
  const Values off_ends = hn::Sub(up_edge, hn::Min(hn::Max(up_edge, all(sieve.inner)), all(sieve.radius)));
  // More than a quarter turn from the edge, only a fan wider than a half turn holds the point.
  const Values opening = hn::IfThenElse(hn::Ge(up_edge, all(0)), past_edge, all(sieve.edge_x));
  return hn::IfThenElse(hn::Lt(opening, all(0)), hn::Max(past_arcs, hn::Min(past_edge, all(0))),
                        hn::Sqrt(squared_length(off_ends, past_edge)));
}

template <ShapeKind Kind, bool Bodies>
HWY_INLINE Values score_of(const Sieve& sieve, Values x, Values y) {
  if constexpr (has_bars(Kind)) {
    return bar_score<Kind, Bodies>(sieve, x, y);
  } else if constexpr (Bodies) {
    return round_body_score<Kind>(sieve, x, y);
  } else {
    return round_point_score<Kind>(sieve, x, y);
  }
}

HWY_INLINE Values offsets(const std::uint32_t* steps, std::int32_t origin, float rest) {
  return hn::Sub(hn::ConvertTo(Floats(), hn::Sub(load_ints(steps), hn::Set(Ints(), origin))), all(rest));
}

// The lanes that count, of `count` slots that are left. A lane past those and an erased slot are both
// negative.
HWY_INLINE hn::Mask<Ints> live_lanes(hn::Vec<Ints> slots, std::size_t count, Slot caster) {
  const Ints ints;
  const auto after = hn::Sub(hn::Set(ints, static_cast<std::int32_t>(count - 1)), hn::Iota(ints, 0));
  return hn::AndNot(hn::Eq(slots, hn::Set(ints, static_cast<std::int32_t>(caster))),
                    hn::Gt(hn::Or(slots, after), hn::Set(ints, -1)));
}

// The sieve and the entries are copied, or each store would force them to be read again.
template <ShapeKind Kind, bool Bodies>
HWY_NOINLINE Sifted sift_as(const Sieve& shared_sieve, const Entries& shared_entries,
                            std::span<const Run> runs, Sifted out) {
  const Sieve sieve = shared_sieve;
  const Entries entries = shared_entries;
  const Ints ints;
  const float band = band_of<Kind, Bodies>(sieve);
  for (const Run run : runs) {
    for (std::size_t place = run.begin; place < run.end; place += hn::Lanes(ints)) {
      const Values x = offsets(entries.x + place, sieve.origin_x, sieve.rest_x);
      const Values y = offsets(entries.y + place, sieve.origin_y, sieve.rest_y);
      Values score = score_of<Kind, Bodies>(sieve, x, y);
      if constexpr (Bodies) score = hn::Sub(score, hn::LoadU(Floats(), entries.body + place));

      const auto slots = load_ints(entries.slots + place);
      const auto live = live_lanes(slots, run.end - place, sieve.caster);
      auto near = hn::And(live, hn::RebindMask(ints, hn::Le(score, all(band))));
      if (sieve.clip > 0) {
        near =
            hn::And(near, hn::RebindMask(ints, hn::Le(squared_length(x, y), all(sieve.clip * sieve.clip))));
      }
      const auto deep = hn::RebindMask(ints, hn::Lt(score, all(-band)));
      const auto unsure = hn::AndNot(deep, near);
      if (HWY_UNLIKELY(!hn::AllFalse(ints, unsure))) {
        for (std::size_t count = store_chosen(slots, unsure, out.sure); count > 0;)
          *--out.unsure = out.sure[--count];
      }
      out.sure += store_chosen(slots, hn::And(deep, near), out.sure);
    }
  }
  return out;
}

template <bool Bodies>
HWY_INLINE Sifted sift_kind(const Sieve& sieve, const Entries& entries, std::span<const Run> runs,
                            Sifted out) {
  switch (sieve.kind) {
    case ShapeKind::ring: return sift_as<ShapeKind::ring, Bodies>(sieve, entries, runs, out);
    case ShapeKind::fan: return sift_as<ShapeKind::fan, Bodies>(sieve, entries, runs, out);
    case ShapeKind::rect: return sift_as<ShapeKind::rect, Bodies>(sieve, entries, runs, out);
    case ShapeKind::cross: return sift_as<ShapeKind::cross, Bodies>(sieve, entries, runs, out);
    default: return sift_as<ShapeKind::circle, Bodies>(sieve, entries, runs, out);
  }
}

Sifted sift_any(const Sieve& sieve, const Entries& entries, std::span<const Run> runs, Sifted out) {
  return entries.body ? sift_kind<true>(sieve, entries, runs, out)
                      : sift_kind<false>(sieve, entries, runs, out);
}

Slot* keep_live(std::span<Slot> slots, Slot caster) {
  Slot* kept = slots.data();
  for (std::size_t place = 0; place < slots.size(); place += hn::Lanes(Ints())) {
    const auto some = load_ints(slots.data() + place);
    kept += store_chosen(some, live_lanes(some, slots.size() - place, caster), kept);
  }
  return kept;
}

}  // namespace
}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitgrid::detail {

HWY_EXPORT(sift_any);
HWY_EXPORT(keep_live);

Slot* drop_erased(std::span<Slot> slots, Slot caster) {
  return HWY_DYNAMIC_DISPATCH(keep_live)(slots, caster);
}

Sifted sift(const Sieve& sieve, const Entries& entries, std::span<const Run> runs, Sifted out) {
  return HWY_DYNAMIC_DISPATCH(sift_any)(sieve, entries, runs, out);
}

}  // namespace hitgrid::detail
#endif
