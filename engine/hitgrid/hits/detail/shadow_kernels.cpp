#include <algorithm>
#include <cstring>
#include <hitgrid/hits/detail/shadow_kernels.hpp>
#include <hitgrid/walls/detail/tile_lines.hpp>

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

// One of a grid's two directions, as the eye sees it. Line n is the border before tile n.
struct EyeAxis {
  std::int32_t count;
  std::int32_t eye_tile;
  std::int32_t first, last;  // The tiles among the hits. The ground outside the grid counts as one more.
  std::int32_t nearest_line;
  float nearest_offset;
  float side;
};

HWY_INLINE bool look_along(const GridAxis& axis, double eye, double from, double to, EyeAxis& seen) {
  const auto count = static_cast<double>(axis.count);
  const double per_unit = 1 / axis.side;
  const double place = (eye - axis.origin) * per_unit;
  if (!(place > 0 && place < count)) return false;
  const auto nearest_line = static_cast<std::int32_t>(place + 0.5);  // NOLINT(bugprone-incorrect-roundings)
  const double nearest_offset = axis.start_of(nearest_line) - eye;
  seen = {static_cast<std::int32_t>(axis.count),
          static_cast<std::int32_t>(place),
          static_cast<std::int32_t>(std::max(place + from * per_unit + 1, 0.0)) - 1,
          static_cast<std::int32_t>(std::min(place + to * per_unit, count)),
          nearest_line,
          static_cast<float>(nearest_offset),
          static_cast<float>(axis.side)};
  return std::abs(nearest_offset) > 2 * safe_distance;
}

HWY_INLINE hn::Vec<Ints> each(std::int32_t value) { return hn::Set(Ints(), value); }

// Of lines that are counted from the nearest. So nothing cancels, and this is right to within 6 roundings.
HWY_INLINE Values offset_of(hn::Vec<Ints> lines, Values side, Values nearest_offset) {
  return hn::MulAdd(hn::ConvertTo(Floats(), lines), side, nearest_offset);
}

HWY_INLINE hn::Vec<Ints> lowest_bit(hn::Vec<Ints> bits) { return hn::And(bits, hn::Neg(bits)); }

// The exponent of a power of two.
HWY_INLINE hn::Vec<Ints> number_of(hn::Vec<Ints> bit) {
  return hn::Sub(hn::ShiftRight<23>(hn::BitCast(Ints(), hn::ConvertTo(Floats(), bit))), each(127));
}

// At least 25 tiles of each lane's row or column, from `first` on.
HWY_INLINE hn::Vec<Ints> tiles_of(TileLines bitmap, hn::Vec<Ints> lines, std::int32_t count,
                                  std::int32_t first) {
  const auto within = hn::Min(hn::Max(lines, each(0)), each(count - 1));
  const auto bytes =
      hn::Add(hn::Mul(within, each(static_cast<std::int32_t>(8 * bitmap.stride))), each(first / 8));
  const auto bits = hn::GatherOffset(Ints(), reinterpret_cast<const std::int32_t*>(bitmap.words), bytes);
  return hn::IfThenElseZero(hn::Eq(within, lines), hn::ShiftRightSame(bits, first % 8));
}

// Pieces of the lines between rows, and then of those between columns, that have faces turned to the eye.
struct FaceLines {
  using Each = std::array<std::uint32_t, Shadows::most + max_lanes>;

  Each faces;  // A bit for each tile.
  Each first;  // The first bit's tile, counted from the nearest line.
  Shadows::Each level;
  std::size_t count = 0;
};

HWY_INLINE bool find_faces(TileLines bitmap, const EyeAxis& along, const EyeAxis& across, FaceLines& found) {
  constexpr std::int32_t window = 24;
  const auto lanes = static_cast<std::int32_t>(hn::Lanes(Ints()));
  const auto next_lane = hn::Min(hn::Iota(Ints(), 1), each(lanes - 1));
  const std::int32_t end = std::min(along.last + 1, along.count);
  std::size_t count = found.count;
  for (std::int32_t first = std::max(along.first, 0); first < end; first += window) {
    const auto wanted = each((1 << std::min(end - first, window)) - 1);
    // A vector of rows has one line fewer between them.
    for (std::int32_t row = across.first; row < across.last; row += lanes - 1) {
      const auto lines = hn::Add(each(row), next_lane);
      const auto before = tiles_of(bitmap, hn::Add(each(row), hn::Iota(Ints(), 0)), across.count, first);
      const auto after = hn::TableLookupLanes(before, hn::IndicesFromVec(Ints(), next_lane));
      const auto farther = hn::IfThenElse(hn::Gt(lines, each(across.eye_tile)), after, before);
      const auto faces = hn::And(hn::And(hn::Xor(before, after), farther), wanted);
      const auto any = hn::AndNot(hn::Gt(lines, each(across.last)), hn::Gt(faces, each(0)));
      const Values level =
          offset_of(hn::Sub(lines, each(across.nearest_line)), all(across.side), all(across.nearest_offset));
      store_ints(each(first - along.nearest_line), &found.first[count]);
      store_chosen(level, any, &found.level[count]);
      count += store_chosen(faces, any, &found.faces[count]);
      if (count > Shadows::most) return false;
    }
  }
  found.count = count;
  return true;
}

// What `add_shadow` in sight_filter.cpp divides by, taken for the farthest corner so that all faces share it.
struct FaceScales {
  float ray;
  float behind;
};

// Each run of faces casts one shadow. The lines from `first_upright` on run along y.
HWY_INLINE bool add_runs(const FaceLines& lines, std::size_t first_upright, const EyeAxis& x,
                         const EyeAxis& y, FaceScales scales, Shadows& shadows) {
  const Floats floats;
  std::size_t count = shadows.count;
  for (std::size_t index = 0; index < lines.count; index += hn::Lanes(floats)) {
    const auto along_x = hn::FirstN(floats, first_upright - std::min(index, first_upright));
    const Values side = hn::IfThenElse(along_x, all(x.side), all(y.side));
    const Values nearest_offset = hn::IfThenElse(along_x, all(x.nearest_offset), all(y.nearest_offset));
    const auto filled = hn::FirstN(Ints(), lines.count - index);
    const auto first = hn::IfThenElseZero(filled, load_ints(&lines.first[index]));
    const Values level =
        hn::IfThenElseZero(hn::RebindMask(floats, filled), hn::LoadU(floats, &lines.level[index]));
    const Values ray = hn::CopySignToAbs(all(scales.ray), level);
    const Values across = hn::Mul(level, ray);
    const Values outwards = hn::CopySignToAbs(all(scales.behind), level);
    auto faces = hn::IfThenElseZero(filled, load_ints(&lines.faces[index]));
    for (auto live = filled; !hn::AllFalse(Ints(), live); live = hn::Gt(faces, each(0))) {
      const auto past = hn::Add(faces, lowest_bit(faces));  // The carry runs to the end of the first run.
      const Values from = hn::Neg(
          hn::Mul(ray, offset_of(hn::Add(first, number_of(lowest_bit(faces))), side, nearest_offset)));
      const Values to =
          hn::Mul(ray, offset_of(hn::Add(first, number_of(lowest_bit(past))), side, nearest_offset));
      store_chosen(hn::IfThenElse(along_x, across, from), live, &shadows.right_x[count]);
      store_chosen(hn::IfThenElse(along_x, from, across), live, &shadows.right_y[count]);
      store_chosen(hn::IfThenElse(along_x, hn::Neg(across), to), live, &shadows.left_x[count]);
      store_chosen(hn::IfThenElse(along_x, to, hn::Neg(across)), live, &shadows.left_y[count]);
      store_chosen(hn::IfThenZeroElse(along_x, outwards), live, &shadows.behind_x[count]);
      store_chosen(hn::IfThenElseZero(along_x, outwards), live, &shadows.behind_y[count]);
      store_chosen(hn::Neg(hn::Mul(level, outwards)), live, &shadows.behind[count]);
      count += hn::CountTrue(Ints(), live);
      if (count > Shadows::most) return false;
      faces = hn::And(faces, past);
    }
  }
  shadows.count = count;
  return true;
}

bool face_shadows(const TileGrid& grid, Vec2 eye, const HitExtent& extent, Shadows& shadows) {
  EyeAxis x;
  EyeAxis y;
  if (std::endian::native != std::endian::little || hn::Lanes(Ints()) == 1 ||
      !look_along(GridAxis::x_of(grid), eye.x, extent.box.min.x, extent.box.max.x, x) ||
      !look_along(GridAxis::y_of(grid), eye.y, extent.box.min.y, extent.box.max.y, y) ||
      grid.solid({x.eye_tile, y.eye_tile})) {
    return false;
  }
  const double farthest_corner = extent.reach + 2 * (grid.tile().width + grid.tile().height);
  const FaceScales scales{
      static_cast<float>(1 / (extent.error * farthest_corner + safe_distance * extent.reach)),
      static_cast<float>(1 / (extent.error + safe_distance))};
  FaceLines lines;
  if (!find_faces(TileLines::rows_of(grid), x, y, lines)) return false;
  const std::size_t first_upright = lines.count;
  return find_faces(TileLines::columns_of(grid), y, x, lines) &&
         add_runs(lines, first_upright, x, y, scales, shadows);
}

SortedBySight sort_by_shadows(std::span<const Slot> slots, const EyeOffsets& offsets, const Shadows& shadows,
                              SortedBySight out) {
  const Ints ints;
  for (std::size_t index = 0; index < slots.size(); index += hn::Lanes(ints)) {
    const auto live = hn::FirstN(ints, slots.size() - index);
    const Values x =
        hn::IfThenElseZero(hn::RebindMask(Floats(), live), hn::Load(Floats(), &offsets.x[index]));
    const Values y =
        hn::IfThenElseZero(hn::RebindMask(Floats(), live), hn::Load(Floats(), &offsets.y[index]));
    Values deepest = all(-2);
    for (std::size_t edge = 0; edge < shadows.count; ++edge) {
      const Values right = hn::MulAdd(x, all(shadows.right_x[edge]), hn::Mul(y, all(shadows.right_y[edge])));
      const Values left = hn::MulAdd(x, all(shadows.left_x[edge]), hn::Mul(y, all(shadows.left_y[edge])));
      const Values behind = hn::MulAdd(x, all(shadows.behind_x[edge]),
                                       hn::MulAdd(y, all(shadows.behind_y[edge]), all(shadows.behind[edge])));
      deepest = hn::Max(deepest, hn::Min(hn::Min(right, left), behind));
    }
    const auto some = load_ints(slots.data() + index);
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
HWY_EXPORT(face_shadows);
HWY_EXPORT(sort_by_shadows);

void find_eye_offsets(const AgentStore& agents, std::span<const Slot> slots, Vec2 eye, EyeOffsets& offsets) {
  HWY_DYNAMIC_DISPATCH(eye_offsets)(agents, slots, eye, offsets);
}

bool add_face_shadows(const TileGrid& grid, Vec2 eye, const HitExtent& extent, Shadows& shadows) {
  return HWY_DYNAMIC_DISPATCH(face_shadows)(grid, eye, extent, shadows);
}

SortedBySight sort_by_sight(std::span<const Slot> slots, const EyeOffsets& offsets, const Shadows& shadows,
                            SortedBySight out) {
  return HWY_DYNAMIC_DISPATCH(sort_by_shadows)(slots, offsets, shadows, out);
}

}  // namespace hitgrid::detail
#endif
