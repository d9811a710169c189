#include <hitgrid/hits/detail/cast_block_kernels.hpp>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitgrid/hits/detail/cast_block_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hitgrid/hits/detail/compress-inl.hpp>

// Each lane is one cast. Lengths are in the grid's steps, measured from where the cast stands. Scalable
// vectors cannot be members of a struct, so each stage hands on its results in arrays.
HWY_BEFORE_NAMESPACE();
namespace hitgrid::detail::HWY_NAMESPACE {
namespace {

using IntValues = hn::Vec<Ints>;

// The ground between two parallel lines: its x at height 0, and how that changes with height.
struct Slabs {
  PerCast<float> from, to, slope;
};

// A cast's hits stand within all of these: a box, a disc and two slabs.
struct Hulls {
  PerCast<float> left, right, bottom, top, reach;
  std::array<Slabs, 2> slabs;
};

// For each row of each cast, where its vectors of agents begin, and their number.
struct Spans {
  std::array<PerCast<std::uint32_t>, VectorStarts::most_rows> first, vectors;
};

HWY_INLINE IntValues whole(std::int32_t value) { return hn::Set(Ints(), value); }
HWY_INLINE Values load(const PerCast<float>& each, std::size_t cast) {
  return hn::LoadU(Floats(), &each[cast]);
}
HWY_INLINE IntValues load(const PerCast<std::int32_t>& each, std::size_t cast) {
  return hn::LoadU(Ints(), &each[cast]);
}
HWY_INLINE void store(Values values, PerCast<float>& each, std::size_t cast) {
  hn::StoreU(values, Floats(), &each[cast]);
}
HWY_INLINE hn::Mask<Floats> is_kind(IntValues kinds, ShapeKind kind) {
  return hn::RebindMask(Floats(), hn::Eq(kinds, whole(static_cast<std::int32_t>(kind))));
}

// Right to within 2e-7: Taylor's series from the nearest axis.
HWY_INLINE void store_direction(IntValues angle, float* x, float* y) {
  const IntValues turned = hn::Add(angle, whole(1 << 29));
  const IntValues rest = hn::Sub(hn::And(turned, whole((1 << 30) - 1)), whole(1 << 29));
  const Values radians = hn::Mul(hn::ConvertTo(Floats(), rest), all(std::numbers::pi_v<float> * 0x1p-31F));
  const Values square = hn::Mul(radians, radians);
  Values sine = all(1);
  Values cosine = all(1);
  HWY_UNROLL(4)
  for (int power = 8; power > 0; power -= 2) {
    sine = hn::NegMulAdd(hn::Mul(square, all(1.0F / static_cast<float>(power * (power + 1)))), sine, all(1));
    cosine =
        hn::NegMulAdd(hn::Mul(square, all(1.0F / static_cast<float>(power * (power - 1)))), cosine, all(1));
  }
  sine = hn::Mul(sine, radians);
  const auto upright = hn::RebindMask(Floats(), hn::TestBit(turned, whole(1 << 30)));
  const Values sign = hn::IfThenElse(hn::RebindMask(Floats(), hn::Lt(turned, whole(0))), all(-1), all(1));
  hn::StoreU(hn::Mul(sign, hn::IfThenElse(upright, hn::Neg(sine), cosine)), Floats(), x);
  hn::StoreU(hn::Mul(sign, hn::IfThenElse(upright, cosine, sine)), Floats(), y);
}

// Rounded down, as an agent's steps are.
HWY_INLINE void find_origins(const PerCast<double>& places, double corner, double scale,
                             PerCast<std::int32_t>& origins) {
  const hn::CappedTag<double, max_lanes> doubles;
  const hn::Rebind<std::int32_t, decltype(doubles)> ints;
  const auto least = hn::Set(doubles, -BlockPlan::most_reach);
  const auto greatest = hn::Set(doubles, GridLayout::most_steps + BlockPlan::most_reach - 1);
  for (std::size_t cast = 0; cast < casts_per_block; cast += hn::Lanes(doubles)) {
    const auto steps = hn::Mul(hn::Sub(hn::LoadU(doubles, &places[cast]), hn::Set(doubles, corner)),
                               hn::Set(doubles, scale));
    hn::StoreU(hn::DemoteTo(ints, hn::Floor(hn::Clamp(steps, least, greatest))), ints, &origins[cast]);
  }
}

HWY_INLINE void scale_shapes(const Entries& entries, const CastColumns& casts, std::size_t cast,
                             KernelShapes& shapes, Hulls& hulls) {
  store_direction(load_ints(&casts.facing[cast]), &shapes.forward_x[cast], &shapes.forward_y[cast]);
  const IntValues breadth = load_ints(&casts.breadth[cast]);
  store_direction(breadth, &shapes.edge_x[cast], &shapes.edge_y[cast]);
  const auto rect = is_kind(load(casts.kind, cast), ShapeKind::rect);
  const auto bars = hn::Or(rect, is_kind(load(casts.kind, cast), ShapeKind::cross));
  const Values scale = all(static_cast<float>(entries.scale));
  const Values radius = hn::Mul(load(casts.outer, cast), scale);
  const Values length = radius;
  const Values back = hn::Mul(load(casts.inner, cast), scale);
  const Values side =
      hn::Mul(hn::Mul(hn::IfThenElseZero(bars, hn::BitCast(Floats(), breadth)), scale), all(0.5F));
  const Values tip = hn::IfThenElse(rect, hn::Max(length, back), length);
  const Values reach = hn::IfThenElse(bars, hn::Sqrt(hn::MulAdd(tip, tip, hn::Mul(side, side))), radius);
  const double least_error = kernel_error(entries.max_body, entries.scale);
  store(radius, shapes.radius, cast);
  store(hn::Mul(load(casts.inner, cast), scale), shapes.inner, cast);
  store(hn::IfThenElseZero(rect, hn::Mul(hn::Sub(length, back), all(0.5F))), shapes.middle, cast);
  store(hn::IfThenElse(rect, hn::Mul(hn::Add(length, back), all(0.5F)), hn::Max(length, side)),
        shapes.half_length, cast);
  store(hn::IfThenElse(rect, side, hn::Min(length, side)), shapes.half_width, cast);
  store(hn::MulAdd(reach, all(Footprint::relative_error), all(static_cast<float>(least_error))), shapes.error,
        cast);
  store(reach, hulls.reach, cast);
}

// How far the shape reaches along an axis, given the cosine and the sine of the angle from its facing.
HWY_INLINE Values extent(IntValues kinds, const KernelShapes& shapes, std::size_t cast, Values reach,
                         Values cosine, Values sine) {
  const Values edge_x = load(shapes.edge_x, cast);
  const Values by_edge = hn::MulAdd(cosine, edge_x, hn::Mul(hn::Abs(sine), load(shapes.edge_y, cast)));
  const auto on_axis = hn::Ge(hn::Add(cosine, all(Footprint::relative_error)), edge_x);
  const Values of_fan = hn::Mul(reach, hn::IfThenElse(on_axis, all(1), hn::Max(by_edge, all(0))));
  const Values of_rect = hn::MulAdd(cosine, load(shapes.middle, cast),
                                    hn::MulAdd(hn::Abs(cosine), load(shapes.half_length, cast),
                                               hn::Mul(hn::Abs(sine), load(shapes.half_width, cast))));
  return hn::IfThenElse(is_kind(kinds, ShapeKind::fan), of_fan,
                        hn::IfThenElse(is_kind(kinds, ShapeKind::rect), of_rect, reach));
}

// The ground that lies within `half` of `middle`, measured along a direction.
HWY_INLINE void store_slab(Values x, Values y, Values middle, Values half, Slabs& slabs, std::size_t cast) {
  const auto flat = hn::Lt(hn::Abs(x), all(1e-3F));  // The box already holds a side that lies along the rows.
  const Values inverse = hn::Div(all(1), hn::IfThenElse(flat, all(1), x));
  const Values spread = hn::IfThenElse(flat, all(1e30F), hn::Abs(hn::Mul(half, inverse)));
  store(hn::MulSub(middle, inverse, spread), slabs.from, cast);
  store(hn::MulAdd(middle, inverse, spread), slabs.to, cast);
  store(hn::Neg(hn::Mul(y, inverse)), slabs.slope, cast);
}

HWY_INLINE void find_hulls(const Entries& entries, IntValues kinds, const KernelShapes& shapes,
                           std::size_t cast, Hulls& hulls) {
  const Values x = load(shapes.forward_x, cast);
  const Values y = load(shapes.forward_y, cast);
  const Values reach = load(hulls.reach, cast);
  const Values margin =
      hn::MulAdd(load(shapes.error, cast), all(2), all(static_cast<float>(entries.max_body * entries.scale)));
  store(hn::Neg(hn::Add(extent(kinds, shapes, cast, reach, hn::Neg(x), y), margin)), hulls.left, cast);
  store(hn::Add(extent(kinds, shapes, cast, reach, x, y), margin), hulls.right, cast);
  store(hn::Neg(hn::Add(extent(kinds, shapes, cast, reach, hn::Neg(y), x), margin)), hulls.bottom, cast);
  store(hn::Add(extent(kinds, shapes, cast, reach, y, x), margin), hulls.top, cast);
  store(hn::Add(reach, margin), hulls.reach, cast);

  // A fan of up to a half turn lies on the inner side of both its edges. Other round shapes fill their slabs.
  const Values edge_x = load(shapes.edge_x, cast);
  const Values edge_y = load(shapes.edge_y, cast);
  const auto rect = is_kind(kinds, ShapeKind::rect);
  const auto convex = hn::And(is_kind(kinds, ShapeKind::fan), hn::Ge(edge_x, all(0)));
  const Values middle = hn::IfThenElseZero(convex, hn::Mul(reach, all(0.5F)));
  const Values half = hn::Sub(reach, middle);
  store_slab(hn::IfThenElse(rect, x, hn::MulAdd(x, edge_y, hn::Mul(y, edge_x))),
             hn::IfThenElse(rect, y, hn::MulSub(y, edge_y, hn::Mul(x, edge_x))),
             hn::IfThenElse(rect, load(shapes.middle, cast), middle),
             hn::Add(hn::IfThenElse(rect, load(shapes.half_length, cast), half), margin), hulls.slabs[0],
             cast);
  store_slab(hn::IfThenElse(rect, hn::Neg(y), hn::MulSub(x, edge_y, hn::Mul(y, edge_x))),
             hn::IfThenElse(rect, x, hn::MulAdd(y, edge_y, hn::Mul(x, edge_x))), middle,
             hn::Add(hn::IfThenElse(rect, load(shapes.half_width, cast), half), margin), hulls.slabs[1],
             cast);
}

HWY_INLINE IntValues steps_at(Values offset, IntValues origin) {
  constexpr float farthest = BlockPlan::most_reach;
  return hn::Add(origin, hn::ConvertTo(Ints(), hn::Min(hn::Max(offset, all(-farthest)), all(farthest))));
}

// The row or column at an offset from the origin.
HWY_INLINE IntValues line_at(Values offset, IntValues origin, std::uint32_t last, int shift) {
  const IntValues place = hn::Max(steps_at(offset, origin), whole(0));
  return hn::ShiftRightSame(hn::Min(place, whole(static_cast<std::int32_t>(last))), shift);
}

// Whether the ground between two offsets lies outside the grid.
HWY_INLINE hn::Mask<Ints> misses(Values from, Values to, IntValues origin, std::uint32_t last) {
  return hn::Or(hn::Lt(steps_at(to, origin), whole(0)),
                hn::Gt(steps_at(from, origin), whole(static_cast<std::int32_t>(last))));
}

// Returns the most rows that one of the casts has. The others get empty spans up to that many.
HWY_INLINE std::size_t find_spans(const GridLayout& layout, const std::uint32_t* cell_starts,
                                  const KernelShapes& shapes, const Hulls& hulls, std::size_t cast,
                                  CastColumns& casts, Spans& spans, VectorStarts& places) {
  const Ints ints;
  const IntValues origin_x = load(shapes.origin_x, cast);
  const IntValues origin_y = load(shapes.origin_y, cast);
  const Values reach = load(hulls.reach, cast);
  IntValues row = line_at(load(hulls.bottom, cast), origin_y, layout.last.y, layout.shift_y);
  const IntValues top_row = line_at(load(hulls.top, cast), origin_y, layout.last.y, layout.shift_y);
  const auto fits = hn::And(hn::Lt(hn::Sub(top_row, row), whole(VectorStarts::most_rows)),
                            hn::RebindMask(ints, hn::Lt(reach, all(BlockPlan::most_reach))));
  const IntValues kinds = hn::IfThenElse(fits, load(casts.kind, cast), whole(CastColumns::left_out));
  hn::StoreU(kinds, ints, &casts.kind[cast]);

  const IntValues columns = whole(static_cast<std::int32_t>(layout.columns));
  const IntValues height = whole(1 << std::min(layout.shift_y, 30));
  const auto* const starts = reinterpret_cast<const std::int32_t*>(cell_starts);
  const int lane_bits = std::countr_zero(hn::Lanes(ints));
  IntValues next = whole(0);  // The last vector may have reached into the next row.
  IntValues vectors = load_ints(&places.vectors[cast]);
  IntValues agents = load_ints(&places.agents[cast]);
  IntValues cells = load_ints(&places.cells[cast]);
  const auto outside =
      hn::Or(misses(load(hulls.left, cast), load(hulls.right, cast), origin_x, layout.last.x),
             misses(load(hulls.bottom, cast), load(hulls.top, cast), origin_y, layout.last.y));
  std::size_t rows = 0;
  for (auto live = hn::AndNot(outside, hn::Gt(kinds, whole(CastColumns::left_out)));
       !hn::AllFalse(ints, live); ++rows) {
    const IntValues floor = hn::Sub(hn::ShiftLeftSame(row, layout.shift_y), origin_y);
    const Values bottom = hn::Max(hn::ConvertTo(Floats(), floor), load(hulls.bottom, cast));
    const Values top = hn::Min(hn::ConvertTo(Floats(), hn::Add(floor, height)), load(hulls.top, cast));
    const Values away = hn::Max(hn::Max(bottom, hn::Neg(top)), all(0));
    const Values half_chord = hn::Sqrt(hn::Max(hn::MulSub(reach, reach, hn::Mul(away, away)), all(0)));
    Values left = hn::Max(hn::Neg(half_chord), load(hulls.left, cast));
    Values right = hn::Min(half_chord, load(hulls.right, cast));
    HWY_UNROLL(2)
    for (const Slabs& slabs : hulls.slabs) {
      const Values below = hn::Mul(load(slabs.slope, cast), bottom);
      const Values above = hn::Mul(load(slabs.slope, cast), top);
      left = hn::Max(left, hn::Add(load(slabs.from, cast), hn::Min(below, above)));
      right = hn::Min(right, hn::Add(load(slabs.to, cast), hn::Max(below, above)));
    }
    const IntValues row_start = hn::Mul(row, columns);
    const IntValues first = hn::Add(row_start, line_at(left, origin_x, layout.last.x, layout.shift_x));
    const IntValues last = hn::Add(row_start, line_at(right, origin_x, layout.last.x, layout.shift_x));
    const IntValues past = hn::IfThenElse(live, hn::Max(hn::Add(last, whole(1)), first), first);
    const IntValues begin = hn::GatherIndex(ints, starts, first);
    const IntValues end = hn::GatherIndex(ints, starts, past);
    next = hn::Max(next, begin);
    const IntValues count = hn::IfThenElseZero(
        live, hn::ShiftRightSame(hn::Sub(hn::Add(end, whole((1 << lane_bits) - 1)), next), lane_bits));
    store_ints(next, &spans.first[rows][cast]);
    store_ints(count, &spans.vectors[rows][cast]);
    next = hn::Add(next, hn::ShiftLeftSame(count, lane_bits));
    vectors = hn::Add(vectors, count);
    agents = hn::Add(agents, hn::Sub(end, begin));
    cells = hn::Add(cells, hn::Sub(past, first));
    live = hn::And(live, hn::Lt(row, top_row));
    row = hn::Min(hn::Add(row, whole(1)), top_row);
  }
  store_ints(vectors, &places.vectors[cast]);
  store_ints(agents, &places.agents[cast]);
  store_ints(cells, &places.cells[cast]);
  return rows;
}

// One list for all the rows makes one loop for the kernel, and so one mispredicted branch.
HWY_INLINE void list_places(const Spans& spans, const PerCast<std::size_t>& rows, CastColumns& casts,
                            BlockPlan& plan, VectorStarts& places) {
  const auto lanes = static_cast<std::uint32_t>(hn::Lanes(Ints()));
  std::uint32_t used = places.used;
  for (std::size_t cast = 0; cast < casts_per_block; ++cast) {
    if (HWY_UNLIKELY(places.vectors[cast] > VectorStarts::max_per_cast)) {
      casts.kind[cast] = CastColumns::left_out;
      continue;
    }
    const std::uint32_t first = used;
    for (std::size_t row = 0, end = rows[cast / lanes]; row < end; ++row) {
      const std::uint32_t vectors = spans.vectors[row][cast];
      store_vector_starts(spans.first[row][cast], &places.all[used]);
      for (std::uint32_t done = lanes; HWY_UNLIKELY(done < vectors); done += lanes)
        store_vector_starts(spans.first[row][cast] + done * lanes, &places.all[used + done]);
      used += vectors;
    }
    plan.first[cast] = first;
    plan.count[cast] = used - first;
  }
  places.used = used;
}

void plan_casts(const BlockGrid& grid, CastColumns& casts, BlockPlan& plan, VectorStarts& places) {
  KernelShapes& shapes = plan.shapes;
  const std::size_t lanes = hn::Lanes(Ints());
  const GridLayout layout = *grid.layout;
  Hulls hulls;
  Spans spans;
  PerCast<std::size_t> rows;
  find_origins(casts.x, layout.bounds.min.x, layout.scale, shapes.origin_x);
  find_origins(casts.y, layout.bounds.min.y, layout.scale, shapes.origin_y);
  for (std::size_t cast = 0; cast < casts_per_block; cast += lanes) {
    scale_shapes(*grid.entries, casts, cast, shapes, hulls);
  }
  for (std::size_t cast = 0; cast < casts_per_block; cast += lanes) {
    find_hulls(*grid.entries, load(casts.kind, cast), shapes, cast, hulls);
  }
  for (std::size_t cast = 0; cast < casts_per_block; cast += lanes) {
    rows[cast / lanes] =
        find_spans(layout, grid.buckets->starts(), shapes, hulls, cast, casts, spans, places);
  }
  shapes.caster = casts.caster;
  plan.left = hulls.left;
  plan.right = hulls.right;
  plan.bottom = hulls.bottom;
  plan.top = hulls.top;
  list_places(spans, rows, casts, plan, places);
}

}  // namespace
}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitgrid::detail {

HWY_EXPORT(plan_casts);

void plan_block(const BlockGrid& grid, CastColumns& casts, BlockPlan& plan, VectorStarts& places) {
  HWY_DYNAMIC_DISPATCH(plan_casts)(grid, casts, plan, places);
}

}  // namespace hitgrid::detail
#endif
