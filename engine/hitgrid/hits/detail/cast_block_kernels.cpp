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

// For each row of each cast, the cells from `from` up to `to`.
struct Spans {
  std::array<PerCast<std::uint32_t>, VectorStarts::most_rows> from, to;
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

HWY_INLINE void scale_shapes(const Entries& entries, const CastColumns& casts, std::size_t cast,
                             KernelShapes& shapes, Hulls& hulls) {
  store_direction(load_ints(&casts.facing[cast]), &shapes.forward_x[cast], &shapes.forward_y[cast]);
  store_direction(load_ints(&casts.half_angle[cast]), &shapes.edge_x[cast], &shapes.edge_y[cast]);
  const Values scale = all(static_cast<float>(entries.scale));
  const Values radius = hn::Mul(load(casts.radius, cast), scale);
  const Values length = hn::Mul(load(casts.length, cast), scale);
  const Values back = hn::Mul(load(casts.back, cast), scale);
  const Values side = hn::Mul(hn::Mul(load(casts.width, cast), scale), all(0.5F));
  const auto rect = is_kind(load(casts.kind, cast), ShapeKind::rect);
  const auto bars = hn::Or(rect, is_kind(load(casts.kind, cast), ShapeKind::cross));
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

// The row or column at an offset from the origin.
HWY_INLINE IntValues line_at(Values offset, IntValues origin, std::uint32_t last, int shift) {
  constexpr float farthest = GridLayout::most_steps - 64;  // So that no sum overflows.
  const IntValues steps = hn::ConvertTo(Ints(), hn::Min(hn::Max(offset, all(-farthest)), all(farthest)));
  const IntValues place =
      hn::Min(hn::Max(hn::Add(origin, steps), whole(0)), whole(static_cast<std::int32_t>(last)));
  return hn::ShiftRightSame(place, shift);
}

// Returns the most rows that one of the casts has. The others get empty spans up to that many.
HWY_INLINE std::size_t find_spans(const GridLayout& layout, const KernelShapes& shapes, const Hulls& hulls,
                                  std::size_t cast, CastColumns& casts, Spans& spans, VectorStarts& places) {
  const Ints ints;
  const IntValues origin_x = load(shapes.origin_x, cast);
  const IntValues origin_y = load(shapes.origin_y, cast);
  const Values reach = load(hulls.reach, cast);
  IntValues row = line_at(load(hulls.bottom, cast), origin_y, layout.last.y, layout.shift_y);
  const IntValues top_row = line_at(load(hulls.top, cast), origin_y, layout.last.y, layout.shift_y);
  const auto fits = hn::And(hn::Lt(hn::Sub(top_row, row), whole(VectorStarts::most_rows)),
                            hn::RebindMask(ints, hn::Lt(reach, all(GridLayout::most_steps / 2))));
  const IntValues kinds = hn::IfThenElse(fits, load(casts.kind, cast), whole(CastColumns::left_out));
  hn::StoreU(kinds, ints, &casts.kind[cast]);

  const IntValues columns = whole(static_cast<std::int32_t>(layout.columns));
  const IntValues height = whole(1 << std::min(layout.shift_y, 30));
  IntValues end = whole(0);
  IntValues cells = whole(0);
  std::size_t rows = 0;
  for (auto live = hn::Gt(kinds, whole(CastColumns::left_out)); !hn::AllFalse(ints, live); ++rows) {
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
    const IntValues from = hn::IfThenElse(live, first, end);
    end = hn::IfThenElse(live, hn::Max(hn::Add(last, whole(1)), first), end);
    store_ints(from, &spans.from[rows][cast]);
    store_ints(end, &spans.to[rows][cast]);
    cells = hn::Add(cells, hn::Sub(end, from));
    live = hn::And(live, hn::Lt(row, top_row));
    row = hn::Min(hn::Add(row, whole(1)), top_row);
  }
  store_ints(cells, &places.cells[cast]);
  return rows;
}

// One list for all the rows makes one loop for the kernel, and so one mispredicted branch.
// Returns where the next cast's places go.
HWY_INLINE std::uint32_t list_places(const SingleGrid& grid, const Spans& spans, std::size_t rows,
                                     std::size_t cast, std::uint32_t first, CastColumns& casts,
                                     VectorStarts& places) {
  const auto lanes = static_cast<std::uint32_t>(hn::Lanes(Ints()));
  const IntValues strides = hn::Mul(hn::Iota(Ints(), 0), whole(static_cast<std::int32_t>(lanes)));
  const std::uint32_t* const starts = grid.buckets->starts();
  std::uint32_t* const listed = &places.all[first];
  std::uint32_t count = 0;
  std::uint32_t agents = 0;
  std::uint32_t end = 0;
  std::uint32_t next = 0;  // The last vector may have reached into the next row.
  for (std::size_t row = 0; row < rows && count <= VectorStarts::max_per_cast; ++row) {
    const std::uint32_t begin = starts[spans.from[row][cast]];
    end = starts[spans.to[row][cast]];
    agents += end - begin;
    next = std::max(next, begin);
    const std::uint32_t vectors = (end + lanes - 1 - next) / lanes;
    store_ints(hn::Add(whole(static_cast<std::int32_t>(next)), strides), listed + count);
    if (HWY_UNLIKELY(vectors > lanes) && count + vectors <= VectorStarts::max_per_cast) {
      for (std::uint32_t done = lanes; done < vectors; done += lanes) {
        store_ints(hn::Add(whole(static_cast<std::int32_t>(next + done * lanes)), strides),
                   listed + count + done);
      }
    }
    count += vectors;
    next += vectors * lanes;
  }
  if (count > VectorStarts::max_per_cast || end + max_lanes > grid.buckets->size()) {
    casts.kind[cast] = CastColumns::left_out;
    return first;
  }
  places.first[cast] = first;
  places.count[cast] = count;
  places.agents[cast] = agents;
  return first + count;
}

void plan(const SingleGrid& grid, CastColumns& casts, KernelShapes& shapes, VectorStarts& places) {
  const std::size_t lanes = hn::Lanes(Ints());
  const GridLayout layout = *grid.layout;
  Hulls hulls;
  Spans spans;
  PerCast<std::size_t> rows;
  for (std::size_t cast = 0; cast < casts_per_block; cast += lanes) {
    scale_shapes(*grid.entries, casts, cast, shapes, hulls);
  }
  for (std::size_t cast = 0; cast < casts_per_block; cast += lanes) {
    find_hulls(*grid.entries, load(casts.kind, cast), shapes, cast, hulls);
  }
  for (std::size_t cast = 0; cast < casts_per_block; cast += lanes) {
    rows[cast / lanes] = find_spans(layout, shapes, hulls, cast, casts, spans, places);
  }
  std::uint32_t first = 0;
  for (std::size_t cast = 0; cast < casts_per_block; ++cast) {
    first = list_places(grid, spans, rows[cast / lanes], cast, first, casts, places);
  }
}

}  // namespace
}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitgrid::detail {

HWY_EXPORT(plan);

void plan_block(const SingleGrid& grid, CastColumns& casts, KernelShapes& shapes, VectorStarts& places) {
  HWY_DYNAMIC_DISPATCH(plan)(grid, casts, shapes, places);
}

}  // namespace hitgrid::detail
#endif
