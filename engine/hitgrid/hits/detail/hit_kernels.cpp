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
struct KernelShape {
  // An agent's offset is its whole steps less the origin's, which is exact, less the rest.
  std::int32_t origin_x, origin_y;
  float rest_x, rest_y;
  float forward_x, forward_y;
  float edge_x, edge_y;
  float radius, inner;
  float middle, half_length, half_width;  // Of a rect, or of a cross's arm.
  float error;                            // No distance near the border is wrong by this much.
  float clip;                             // Agents that stand farther away are not wanted.
  Slot caster;                            // At most `max_count`.
};

// All but the origin.
template <ShapeKind Kind>
HWY_INLINE KernelShape kernel_shape_of(const ExactSearch& search, double scale, double error_bound) {
  const Shape& shape = search.resolved.shape;
  const Footprint& footprint = search.footprint;
  const auto steps = [&](double length) { return static_cast<float>(length * scale); };
  const auto error = static_cast<float>(error_bound);
  constexpr bool cross = Kind == ShapeKind::cross;
  return {.forward_x = static_cast<float>(footprint.forward.x),
          .forward_y = static_cast<float>(footprint.forward.y),
          .edge_x = static_cast<float>(footprint.edge.x),
          .edge_y = static_cast<float>(footprint.edge.y),
          .radius = has_bars(Kind) ? 0 : steps(shape.radius),
          .inner = Kind == ShapeKind::ring || Kind == ShapeKind::fan ? steps(shape.inner) : 0,
          .middle = Kind == ShapeKind::rect ? steps((shape.length - shape.back) / 2) : 0,
          .half_length = !has_bars(Kind) ? 0
                                         : steps(cross ? std::max(shape.length, shape.width / 2)
                                                       : (shape.length + shape.back) / 2),
          .half_width =
              !has_bars(Kind) ? 0 : steps(cross ? std::min(shape.length, shape.width / 2) : shape.width / 2),
          .error = error,
          .clip = steps(search.reach) * (1 + static_cast<float>(Footprint::relative_error)) + error,
          .caster = std::min<Slot>(search.resolved.caster, max_count)};
}

template <ShapeKind Kind, bool Fast>
HWY_INLINE KernelShape kernel_shape_of(const ExactSearch& search, const Entries& entries) {
  KernelShape shape = kernel_shape_of<Kind>(
      search, entries.scale, kernel_error(search.footprint.reach + entries.max_body, entries.scale));
  const auto whole = [](double place) {
    return static_cast<std::int32_t>(Fast ? place : std::clamp(place, 0.0, GridLayout::most_steps));
  };
  const Vec2 origin = (search.resolved.pose.origin - entries.corner) * entries.scale;
  shape.origin_x = whole(origin.x);
  shape.origin_y = whole(origin.y);
  shape.rest_x = static_cast<float>(origin.x - shape.origin_x);
  shape.rest_y = static_cast<float>(origin.y - shape.origin_y);
  return shape;
}

HWY_INLINE KernelShape kernel_shape_of(const KernelShapes& shapes, std::size_t lane) {
  return {.origin_x = shapes.origin_x[lane],
          .origin_y = shapes.origin_y[lane],
          .rest_x = 0,
          .rest_y = 0,
          .forward_x = shapes.forward_x[lane],
          .forward_y = shapes.forward_y[lane],
          .edge_x = shapes.edge_x[lane],
          .edge_y = shapes.edge_y[lane],
          .radius = shapes.radius[lane],
          .inner = shapes.inner[lane],
          .middle = shapes.middle[lane],
          .half_length = shapes.half_length[lane],
          .half_width = shapes.half_width[lane],
          .error = shapes.error[lane],
          .clip = 0,
          .caster = shapes.caster[lane]};
}

// Points near an arc are scored by squared distances, which needs no root. A distance within e of a radius r
// has a square within (r + e)^2 - r^2 = e (2r + e) of r^2.
template <ShapeKind Kind, bool Bodies>
HWY_INLINE float band_of(const KernelShape& shape) {
  return Bodies || has_bars(Kind) ? shape.error : shape.error * (2 * shape.radius + shape.error);
}

template <ShapeKind Kind, bool Bodies>
HWY_INLINE Values bar_score(const KernelShape& shape, Values x, Values y) {
  Values ahead =
      hn::Abs(hn::MulAdd(x, all(shape.forward_x), hn::MulAdd(y, all(shape.forward_y), all(-shape.middle))));
  Values aside = hn::Abs(leftwards(x, y, shape.forward_x, shape.forward_y));
  if constexpr (Kind == ShapeKind::cross) {
    const Values farther = hn::Max(ahead, aside);
    aside = hn::Min(ahead, aside);
    ahead = farther;
  }
  const Values past_end = hn::Sub(ahead, all(shape.half_length));
  const Values past_side = hn::Sub(aside, all(shape.half_width));
  const Values past = hn::Max(past_end, past_side);
  if constexpr (!Bodies) return past;
  const Values outside = hn::Sqrt(squared_length(hn::Max(past_end, all(0)), hn::Max(past_side, all(0))));
  return hn::Add(outside, hn::Min(past, all(0)));
}

template <ShapeKind Kind>
HWY_INLINE Values round_point_score(const KernelShape& shape, Values x, Values y) {
  const Values past_rim = hn::MulAdd(x, x, hn::MulAdd(y, y, all(-shape.radius * shape.radius)));
  if constexpr (Kind == ShapeKind::circle) return past_rim;
  const float ring_area = shape.radius * shape.radius - shape.inner * shape.inner;
  const Values past_arcs = hn::Max(past_rim, hn::Sub(all(-ring_area), past_rim));
  if constexpr (Kind == ShapeKind::ring) return past_arcs;
  const Values ahead = along(x, y, shape.forward_x, shape.forward_y);
  const Values aside = hn::Abs(leftwards(x, y, shape.forward_x, shape.forward_y));
  const float widening = 2 * shape.radius + shape.error;
  return hn::Max(past_arcs, leftwards(ahead, aside, shape.edge_x * widening, shape.edge_y * widening));
}

template <ShapeKind Kind>
HWY_INLINE Values round_body_score(const KernelShape& shape, Values x, Values y) {
  const Values reach = hn::Sqrt(squared_length(x, y));
  const Values past_rim = hn::Sub(reach, all(shape.radius));
  if constexpr (Kind == ShapeKind::circle) return past_rim;
  const Values past_arcs = hn::Max(past_rim, hn::Sub(all(shape.inner), reach));
  if constexpr (Kind == ShapeKind::ring) return past_arcs;
  const Values ahead = along(x, y, shape.forward_x, shape.forward_y);
  const Values aside = hn::Abs(leftwards(x, y, shape.forward_x, shape.forward_y));
  const Values up_edge = along(ahead, aside, shape.edge_x, shape.edge_y);
  const Values past_edge = leftwards(ahead, aside, shape.edge_x, shape.edge_y);
  const Values off_ends = hn::Sub(up_edge, hn::Min(hn::Max(up_edge, all(shape.inner)), all(shape.radius)));
  // More than a quarter turn from the edge, only a fan wider than a half turn holds the point.
  const Values opening = hn::IfThenElse(hn::Ge(up_edge, all(0)), past_edge, all(shape.edge_x));
  return hn::IfThenElse(hn::Lt(opening, all(0)), hn::Max(past_arcs, hn::Min(past_edge, all(0))),
                        hn::Sqrt(squared_length(off_ends, past_edge)));
}

template <ShapeKind Kind, bool Bodies>
HWY_INLINE Values score_of(const KernelShape& shape, Values x, Values y) {
  if constexpr (has_bars(Kind)) {
    return bar_score<Kind, Bodies>(shape, x, y);
  } else if constexpr (Bodies) {
    return round_body_score<Kind>(shape, x, y);
  } else {
    return round_point_score<Kind>(shape, x, y);
  }
}

template <bool Fast>
HWY_INLINE Values offsets(const std::uint32_t* steps, std::int32_t origin, float rest) {
  const Values whole = hn::ConvertTo(Floats(), hn::Add(hn::Set(Ints(), -origin), load_ints(steps)));
  return Fast ? whole : hn::Sub(whole, all(rest));
}

// The lanes that count, of `count` slots that are left. A lane past those and an erased slot are both
// negative.
HWY_INLINE hn::Mask<Ints> live_lanes(hn::Vec<Ints> slots, std::size_t count, Slot caster) {
  const Ints ints;
  const auto after = hn::Sub(hn::Set(ints, static_cast<std::int32_t>(count - 1)), hn::Iota(ints, 0));
  return hn::AndNot(hn::Eq(slots, hn::Set(ints, static_cast<std::int32_t>(caster))),
                    hn::Gt(hn::Or(slots, after), hn::Set(ints, -1)));
}

// Writes out the agents of one vector that are `wanted`, and hit or too near the border to tell. Returns the
// sure hits.
template <ShapeKind Kind, bool Bodies>
HWY_INLINE hn::Mask<Ints> test_offsets(const KernelShape& shape, Values x, Values y, const float* bodies,
                                       hn::Vec<Ints> slots, hn::Mask<Ints> wanted, KernelOutput& out) {
  const Ints ints;
  Values score = score_of<Kind, Bodies>(shape, x, y);
  if constexpr (Bodies) score = hn::Sub(score, hn::LoadU(Floats(), bodies));
  const float band = band_of<Kind, Bodies>(shape);
  auto close = hn::And(wanted, hn::RebindMask(ints, hn::Le(score, all(band))));
  const auto unsure = hn::And(close, hn::RebindMask(ints, hn::Ge(score, all(-band))));
  if (HWY_UNLIKELY(!hn::AllFalse(ints, unsure))) {
    const std::size_t unsure_count = store_chosen(slots, unsure, out.sure);
    store_ints(hn::Reverse(ints, load_ints(out.sure)), out.unsure - hn::Lanes(ints));
    out.unsure -= unsure_count;
    close = hn::AndNot(unsure, close);
  }
  out.sure += store_chosen(slots, close, out.sure);
  return close;
}

// Neither the caster, for whom this is 0, nor erased, which is negative.
HWY_INLINE hn::Mask<Ints> may_be_hit(hn::Vec<Ints> slots, Slot caster) {
  return hn::Gt(hn::Xor(slots, hn::Set(Ints(), static_cast<std::int32_t>(caster))), hn::Zero(Ints()));
}

// Tests one vector of entries. Only the general kernel heeds `count`, the number that are left in the run.
template <ShapeKind Kind, bool Bodies, bool Fast>
HWY_INLINE hn::Mask<Ints> test_vector(const KernelShape& shape, const Entries& entries, std::size_t place,
                                      std::size_t count, KernelOutput& out) {
  const Values x = offsets<Fast>(entries.x + place, shape.origin_x, shape.rest_x);
  const Values y = offsets<Fast>(entries.y + place, shape.origin_y, shape.rest_y);
  const auto slots = load_ints(entries.slots + place);
  auto wanted = may_be_hit(slots, shape.caster);
  if constexpr (!Fast) {
    wanted = hn::And(hn::RebindMask(Ints(), hn::Le(squared_length(x, y), all(shape.clip * shape.clip))),
                     live_lanes(slots, count, shape.caster));
  }
  return test_offsets<Kind, Bodies>(shape, x, y, Bodies ? entries.body + place : nullptr, slots, wanted, out);
}

template <ShapeKind Kind, bool Bodies>
KernelOutput test_runs(const ExactSearch& search, const Entries& shared_entries, std::span<const Run> runs,
                       KernelOutput out) {
  const Entries entries = shared_entries;  // Or each store would force it to be read again.
  const KernelShape shape = kernel_shape_of<Kind, false>(search, entries);
  for (const Run run : runs) {
    for (std::size_t place = run.begin; place < run.end; place += hn::Lanes(Ints())) {
      test_vector<Kind, Bodies, false>(shape, entries, place, run.end - place, out);
    }
  }
  return out;
}

// It lists the vectors of many runs first. One loop over them all has one branch to mispredict, and its cache
// misses overlap.
template <ShapeKind Kind, bool Bodies>
KernelOutput test_ascending_runs(const ExactSearch& search, const Entries& shared_entries,
                                 std::span<const Run> runs, KernelOutput out) {
  const Entries entries = shared_entries;
  const KernelShape shape = kernel_shape_of<Kind, true>(search, entries);
  const auto lanes = static_cast<std::uint32_t>(hn::Lanes(Ints()));
  constexpr std::size_t most_places = 128;
  std::array<std::uint32_t, most_places + max_lanes> places;
  std::uint32_t next = 0;  // The last vector may have reached into the next run.
  for (auto run = runs.begin(); run != runs.end();) {
    std::size_t count = 0;
    while (run != runs.end() && count < most_places) {
      next = std::max(next, run->begin);
      const std::uint32_t vectors = std::min((run->end + lanes - 1 - next) / lanes, lanes);
      store_vector_starts(next, &places[count]);
      count += vectors;
      next += vectors * lanes;
      if (HWY_LIKELY(next >= run->end)) ++run;
    }
    for (const std::uint32_t place : std::span(places).first(count))
      test_vector<Kind, Bodies, true>(shape, entries, place, 0, out);
  }
  return out;
}

HWY_INLINE Values minus(Values values, double origin) {
  const auto nearest = static_cast<float>(origin);
  return hn::Sub(hn::Sub(values, all(nearest)), all(static_cast<float>(origin - nearest)));
}

// Lengths are in the game's own units. An offset takes two subtractions, which adds 3u L to `kernel_error`'s
// sum: a float is at least as far from the origin as the origin's own nearest float is.
template <ShapeKind Kind, bool Bodies>
KernelOutput test_all(const ExactSearch& search, const FloatAgents& shared_agents, KernelOutput out) {
  const Ints ints;
  const FloatAgents agents = shared_agents;
  const KernelShape shape = kernel_shape_of<Kind>(
      search, 1, 2 * tolerance + Footprint::relative_error * (search.footprint.reach + agents.max_body));
  for (std::size_t done = 0; done < agents.count; done += hn::Lanes(ints)) {
    const std::size_t first = std::min(done, agents.count - hn::Lanes(ints));  // The last may overlap.
    Values x;
    Values y;
    hn::LoadInterleaved2(Floats(), agents.positions + 2 * first, x, y);
    const auto slots = hn::Add(hn::Iota(ints, 0), hn::Set(ints, static_cast<std::int32_t>(first)));
    const auto fresh = hn::Gt(slots, hn::Set(ints, static_cast<std::int32_t>(done) - 1));
    const auto in_use = hn::RebindMask(ints, hn::Eq(x, x));
    test_offsets<Kind, Bodies>(shape, minus(x, agents.origin.x), minus(y, agents.origin.y),
                               Bodies ? agents.bodies + first : nullptr, slots,
                               hn::And(hn::And(fresh, in_use), may_be_hit(slots, shape.caster)), out);
  }
  return out;
}

template <ShapeKind Kind, bool Bodies>
KernelOutput test_planned(const KernelShapes& shapes, std::size_t lane, const Entries& shared_entries,
                          std::span<const std::uint32_t> places, KernelOutput out) {
  const Entries entries = shared_entries;
  const KernelShape shape = kernel_shape_of(shapes, lane);
  for (const std::uint32_t place : places) test_vector<Kind, Bodies, true>(shape, entries, place, 0, out);
  return out;
}

template <ShapeKind Kind, bool Bodies>
KernelOutput test_with_offsets(const KernelShapes& shapes, std::size_t lane, const Entries& shared_entries,
                               std::span<const std::uint32_t> places, KernelOutput out, float* x, float* y) {
  const Entries entries = shared_entries;
  const KernelShape shape = kernel_shape_of(shapes, lane);
  const Values step = all(static_cast<float>(1 / entries.scale));
  const Slot* const first = out.sure;
  for (const std::uint32_t place : places) {
    const Values steps_x = offsets<true>(entries.x + place, shape.origin_x, 0);
    const Values steps_y = offsets<true>(entries.y + place, shape.origin_y, 0);
    const std::ptrdiff_t count = out.sure - first;
    const auto sure = test_vector<Kind, Bodies, true>(shape, entries, place, 0, out);
    store_chosen(hn::Mul(steps_x, step), sure, x + count);
    store_chosen(hn::Mul(steps_y, step), sure, y + count);
  }
  return out;
}

template <ShapeKind Kind, bool Bodies>
constexpr HitKernels kernels_of{test_runs<Kind, Bodies>, test_ascending_runs<Kind, Bodies>,
                                test_planned<Kind, Bodies>, test_with_offsets<Kind, Bodies>,
                                test_all<Kind, Bodies>};

// In the order of `ShapeKind`.
template <bool Bodies>
constexpr std::array kernels{kernels_of<ShapeKind::circle, Bodies>, kernels_of<ShapeKind::ring, Bodies>,
                             kernels_of<ShapeKind::fan, Bodies>, kernels_of<ShapeKind::rect, Bodies>,
                             kernels_of<ShapeKind::cross, Bodies>};

const HitKernels* choose_kernels(bool bodies) {
  return bodies ? kernels<true>.data() : kernels<false>.data();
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

HWY_EXPORT(choose_kernels);
HWY_EXPORT(keep_live);

Slot* drop_erased(std::span<Slot> slots, Slot caster) {
  return HWY_DYNAMIC_DISPATCH(keep_live)(slots, caster);
}

const HitKernels* hit_kernels_for(bool bodies) { return HWY_DYNAMIC_DISPATCH(choose_kernels)(bodies); }

}  // namespace hitgrid::detail
#endif
