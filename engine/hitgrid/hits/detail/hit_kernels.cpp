#include <hitgrid/hits/detail/hit_kernels.hpp>
#include <hitgrid/hits/detail/targets.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitgrid/hits/detail/hit_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hitgrid/hits/detail/compress-inl.hpp>

// Each test gives an agent a score: below minus a band it is surely hit, above the band surely missed.
HWY_BEFORE_NAMESPACE();
namespace hitgrid::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE Values squared_length(Values x, Values y) { return hn::MulAdd(x, x, hn::Mul(y, y)); }
HWY_INLINE Values along(Values x, Values y, float unit_x, float unit_y) {
  return hn::MulAdd(x, all(unit_x), hn::Mul(y, all(unit_y)));
}
HWY_INLINE Values leftwards(Values x, Values y, float unit_x, float unit_y) {
  return hn::NegMulAdd(x, all(unit_y), hn::Mul(y, all(unit_x)));
}

constexpr bool has_bars(ShapeKind kind) { return kind == ShapeKind::rect || kind == ShapeKind::cross; }

// A shape in floats, measured in a grid's steps. Each kernel computes only the fields that it reads.
struct Figure {
  // An agent's offset is its whole steps less the origin's, which is exact, less the rest.
  std::int32_t origin_x, origin_y;
  float rest_x, rest_y;
  float forward_x, forward_y;
  float edge_x, edge_y;
  float radius, inner;
  float middle, half_length, half_width;  // Of a rect, or of a cross's arm.
  float error;                            // No distance near the border is wrong by this much.
  float clip;                             // Agents that stand farther away are not wanted.
  Slot caster;
};

template <ShapeKind Kind, bool Lean>
HWY_INLINE Figure figure_of(const ExactSearch& search, const Entries& entries) {
  const Shape& shape = search.probe.shape;
  const Outline& outline = search.outline;
  const auto steps = [&](double length) { return static_cast<float>(length * entries.scale); };
  const auto whole = [](double place) {
    return static_cast<std::int32_t>(Lean ? place : std::clamp(place, 0.0, GridLayout::most_steps));
  };
  const Vec2 origin = (search.probe.pose.origin - entries.corner) * entries.scale;
  // Rounding to steps changes an offset by less than one each way. The rest grows with the lengths involved.
  const float error = 1.5F + steps(tolerance + Outline::sketch_error * (outline.reach + entries.max_body));
  constexpr bool cross = Kind == ShapeKind::cross;
  return {.origin_x = whole(origin.x),
          .origin_y = whole(origin.y),
          .rest_x = static_cast<float>(origin.x - whole(origin.x)),
          .rest_y = static_cast<float>(origin.y - whole(origin.y)),
          .forward_x = static_cast<float>(outline.forward.x),
          .forward_y = static_cast<float>(outline.forward.y),
          .edge_x = static_cast<float>(outline.edge.x),
          .edge_y = static_cast<float>(outline.edge.y),
          .radius = has_bars(Kind) ? 0 : steps(shape.radius),
          .inner = Kind == ShapeKind::ring || Kind == ShapeKind::fan ? steps(shape.inner) : 0,
          .middle = Kind == ShapeKind::rect ? steps((shape.length - shape.back) / 2) : 0,
          .half_length = !has_bars(Kind) ? 0
                                         : steps(cross ? std::max(shape.length, shape.width / 2)
                                                       : (shape.length + shape.back) / 2),
          .half_width =
              !has_bars(Kind) ? 0 : steps(cross ? std::min(shape.length, shape.width / 2) : shape.width / 2),
          .error = error,
          .clip = steps(search.reach) * (1 + static_cast<float>(Outline::sketch_error)) + error,
          .caster = search.probe.caster};
}

HWY_INLINE Figure figure_of(const Figures& figures, std::size_t lane) {
  return {.origin_x = figures.origin_x[lane],
          .origin_y = figures.origin_y[lane],
          .rest_x = 0,
          .rest_y = 0,
          .forward_x = figures.forward_x[lane],
          .forward_y = figures.forward_y[lane],
          .edge_x = figures.edge_x[lane],
          .edge_y = figures.edge_y[lane],
          .radius = figures.radius[lane],
          .inner = figures.inner[lane],
          .middle = figures.middle[lane],
          .half_length = figures.half_length[lane],
          .half_width = figures.half_width[lane],
          .error = figures.error[lane],
          .clip = 0,
          .caster = figures.caster[lane]};
}

// Points near an arc are scored by their squared distances, which needs no root and widens the band.
template <ShapeKind Kind, bool Bodies>
HWY_INLINE float band_of(const Figure& figure) {
  return Bodies || has_bars(Kind) ? figure.error : figure.error * (2 * figure.radius + figure.error);
}

template <ShapeKind Kind, bool Bodies>
HWY_INLINE Values bar_score(const Figure& figure, Values x, Values y) {
  Values ahead = hn::Abs(
      hn::MulAdd(x, all(figure.forward_x), hn::MulAdd(y, all(figure.forward_y), all(-figure.middle))));
  Values aside = hn::Abs(leftwards(x, y, figure.forward_x, figure.forward_y));
  if constexpr (Kind == ShapeKind::cross) {
    const Values farther = hn::Max(ahead, aside);
    aside = hn::Min(ahead, aside);
    ahead = farther;
  }
  const Values past_end = hn::Sub(ahead, all(figure.half_length));
  const Values past_side = hn::Sub(aside, all(figure.half_width));
  const Values past = hn::Max(past_end, past_side);
  if constexpr (!Bodies) return past;
  const Values outside = hn::Sqrt(squared_length(hn::Max(past_end, all(0)), hn::Max(past_side, all(0))));
  return hn::Add(outside, hn::Min(past, all(0)));
}

template <ShapeKind Kind>
HWY_INLINE Values round_point_score(const Figure& figure, Values x, Values y) {
  const Values past_rim = hn::MulAdd(x, x, hn::MulAdd(y, y, all(-figure.radius * figure.radius)));
  if constexpr (Kind == ShapeKind::circle) return past_rim;
  const float ring_area = figure.radius * figure.radius - figure.inner * figure.inner;
  const Values past_arcs = hn::Max(past_rim, hn::Sub(all(-ring_area), past_rim));
  if constexpr (Kind == ShapeKind::ring) return past_arcs;
  const Values ahead = along(x, y, figure.forward_x, figure.forward_y);
  const Values aside = hn::Abs(leftwards(x, y, figure.forward_x, figure.forward_y));
  const float widening = 2 * figure.radius + figure.error;
  return hn::Max(past_arcs, leftwards(ahead, aside, figure.edge_x * widening, figure.edge_y * widening));
}

template <ShapeKind Kind>
HWY_INLINE Values round_body_score(const Figure& figure, Values x, Values y) {
  const Values reach = hn::Sqrt(squared_length(x, y));
  const Values past_rim = hn::Sub(reach, all(figure.radius));
  if constexpr (Kind == ShapeKind::circle) return past_rim;
  const Values past_arcs = hn::Max(past_rim, hn::Sub(all(figure.inner), reach));
  if constexpr (Kind == ShapeKind::ring) return past_arcs;
  const Values ahead = along(x, y, figure.forward_x, figure.forward_y);
  const Values aside = hn::Abs(leftwards(x, y, figure.forward_x, figure.forward_y));
  const Values up_edge = along(ahead, aside, figure.edge_x, figure.edge_y);
  const Values past_edge = leftwards(ahead, aside, figure.edge_x, figure.edge_y);
  const Values off_ends = hn::Sub(up_edge, hn::Min(hn::Max(up_edge, all(figure.inner)), all(figure.radius)));
  // More than a quarter turn from the edge, only a fan wider than a half turn holds the point.
  const Values opening = hn::IfThenElse(hn::Ge(up_edge, all(0)), past_edge, all(figure.edge_x));
  return hn::IfThenElse(hn::Lt(opening, all(0)), hn::Max(past_arcs, hn::Min(past_edge, all(0))),
                        hn::Sqrt(squared_length(off_ends, past_edge)));
}

template <ShapeKind Kind, bool Bodies>
HWY_INLINE Values score_of(const Figure& figure, Values x, Values y) {
  if constexpr (has_bars(Kind)) {
    return bar_score<Kind, Bodies>(figure, x, y);
  } else if constexpr (Bodies) {
    return round_body_score<Kind>(figure, x, y);
  } else {
    return round_point_score<Kind>(figure, x, y);
  }
}

template <bool Lean>
HWY_INLINE Values offsets(const std::uint32_t* steps, std::int32_t origin, float rest) {
  const Values whole = hn::ConvertTo(Floats(), hn::Sub(load_ints(steps), hn::Set(Ints(), origin)));
  return Lean ? whole : hn::Sub(whole, all(rest));
}

// The lanes that count, of `count` slots that are left. A lane past those and an erased slot are both
// negative.
HWY_INLINE hn::Mask<Ints> live_lanes(hn::Vec<Ints> slots, std::size_t count, Slot caster) {
  const Ints ints;
  const auto after = hn::Sub(hn::Set(ints, static_cast<std::int32_t>(count - 1)), hn::Iota(ints, 0));
  return hn::AndNot(hn::Eq(slots, hn::Set(ints, static_cast<std::int32_t>(caster))),
                    hn::Gt(hn::Or(slots, after), hn::Set(ints, -1)));
}

// Tests one vector of entries. Only the careful kernel heeds `count`, the number that are left in the run.
template <ShapeKind Kind, bool Bodies, bool Lean>
HWY_INLINE void sift_vector(const Figure& figure, const Entries& entries, std::size_t place,
                            std::size_t count, Sifted& out) {
  const Ints ints;
  const Values x = offsets<Lean>(entries.x + place, figure.origin_x, figure.rest_x);
  const Values y = offsets<Lean>(entries.y + place, figure.origin_y, figure.rest_y);
  Values score = score_of<Kind, Bodies>(figure, x, y);
  if constexpr (Bodies) score = hn::Sub(score, hn::LoadU(Floats(), entries.body + place));

  const float band = band_of<Kind, Bodies>(figure);
  const auto slots = load_ints(entries.slots + place);
  auto near = hn::RebindMask(ints, hn::Le(score, all(band)));
  if constexpr (Lean) {
    near = hn::AndNot(hn::Eq(slots, hn::Set(ints, static_cast<std::int32_t>(figure.caster))), near);
  } else {
    const auto wanted = hn::RebindMask(ints, hn::Le(squared_length(x, y), all(figure.clip * figure.clip)));
    near = hn::And(hn::And(near, wanted), live_lanes(slots, count, figure.caster));
  }
  const auto unsure = hn::And(near, hn::RebindMask(ints, hn::Ge(score, all(-band))));
  if (HWY_UNLIKELY(!hn::AllFalse(ints, unsure))) {
    const std::size_t unsure_count = store_chosen(slots, unsure, out.sure);
    store_ints(hn::Reverse(ints, load_ints(out.sure)), out.unsure - hn::Lanes(ints));
    out.unsure -= unsure_count;
    near = hn::AndNot(unsure, near);
  }
  out.sure += store_chosen(slots, near, out.sure);
}

template <ShapeKind Kind, bool Bodies, bool Lean>
Sifted sift(const ExactSearch& search, const Entries& shared_entries, std::span<const Run> runs, Sifted out) {
  const Entries entries = shared_entries;  // Or each store would force it to be read again.
  const Figure figure = figure_of<Kind, Lean>(search, entries);
  std::size_t place = 0;
  for (const Run run : runs) {
    // The lean kernel's last vector may have reached into this run.
    place = Lean ? std::max<std::size_t>(place, run.begin) : run.begin;
    for (; place < run.end; place += hn::Lanes(Ints())) {
      sift_vector<Kind, Bodies, Lean>(figure, entries, place, run.end - place, out);
    }
  }
  return out;
}

template <ShapeKind Kind, bool Bodies>
Sifted sift_places(const Figures& figures, std::size_t lane, const Entries& shared_entries,
                   std::span<const std::uint32_t> places, Sifted out) {
  const Entries entries = shared_entries;
  const Figure figure = figure_of(figures, lane);
  for (const std::uint32_t place : places) sift_vector<Kind, Bodies, true>(figure, entries, place, 0, out);
  return out;
}

template <ShapeKind Kind, bool Bodies>
constexpr Sieve sieve_of{sift<Kind, Bodies, false>, sift<Kind, Bodies, true>, sift_places<Kind, Bodies>};

// In the order of `ShapeKind`.
template <bool Bodies>
constexpr std::array sieves{sieve_of<ShapeKind::circle, Bodies>, sieve_of<ShapeKind::ring, Bodies>,
                            sieve_of<ShapeKind::fan, Bodies>, sieve_of<ShapeKind::rect, Bodies>,
                            sieve_of<ShapeKind::cross, Bodies>};

const Sieve* choose_sieves(bool bodies) { return bodies ? sieves<true>.data() : sieves<false>.data(); }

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

HWY_EXPORT(choose_sieves);
HWY_EXPORT(keep_live);

Slot* drop_erased(std::span<Slot> slots, Slot caster) {
  return HWY_DYNAMIC_DISPATCH(keep_live)(slots, caster);
}

const Sieve* sieves_for(bool bodies) { return HWY_DYNAMIC_DISPATCH(choose_sieves)(bodies); }

}  // namespace hitgrid::detail
#endif
