#include <hitgrid/hits/detail/grid_kernels.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitgrid/hits/detail/grid_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hitgrid/hits/detail/compress-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace hitgrid::detail::HWY_NAMESPACE {
namespace {

template <class Number>
using Pairs = std::array<Number, 2 * kernel_block>;

// Copies `Width` numbers for each of a list's members. The loop does nothing else, so its cache misses
// overlap.
template <std::size_t Width, class Number>
void fetch(const Number* numbers, const Members& members, Range range, Number* HWY_RESTRICT out) {
  constexpr std::size_t ahead = 192;
  const bool prefetches = members.agents.slot_count() >= many_agents && range.end + ahead <= members.count;
  const Slot* const list = members.list + range.begin;
  for (std::size_t index = 0; index < range.size(); ++index) {
    if (prefetches) prefetch(numbers + Width * list[index + ahead]);
    std::memcpy(out + Width * index, numbers + Width * list[index], Width * sizeof(Number));
  }
}

// The range's positions as one run of pairs.
template <class Number>
const Number* pairs_of(const Number* positions, const Members& members, Range range, Pairs<Number>& room) {
  const bool all_in_use = members.in_use() == members.count;
  if (members.list == nullptr && all_in_use) return positions + 2 * range.begin;
  if (members.list == nullptr) {
    // Converting an empty slot's NaN to an integer would be undefined, so a position in use stands in.
    const Vec2 corner = members.agents.bounds().min;
    for (std::size_t index = 0; index < range.size(); ++index) {
      const Number x = positions[2 * (range.begin + index)];
      const Number y = positions[2 * (range.begin + index) + 1];
      room[2 * index] = std::isnan(x) ? static_cast<Number>(corner.x) : x;
      room[2 * index + 1] = std::isnan(x) ? static_cast<Number>(corner.y) : y;
    }
    return room.data();
  }

  fetch<2>(positions, members, range, room.data());
  return room.data();
}

// Those outside the bounds get the number after the last cell's.
template <class Number>
void cells_or_none(const Number* pairs, std::size_t count, const GridLayout layout,
                   std::uint32_t* HWY_RESTRICT keys) {
  const hn::CappedTag<double, max_lanes> doubles;
  std::array<double, kernel_block + max_lanes> x;
  std::array<double, kernel_block + max_lanes> y;
  for (std::size_t index = 0; index < count; ++index) {
    x[index] = pairs[2 * index];
    y[index] = pairs[2 * index + 1];
  }
  std::fill_n(&x[count], max_lanes, 0.0);
  std::fill_n(&y[count], max_lanes, 0.0);
  for (std::size_t index = 0; index < count; index += hn::Lanes(doubles)) {
    const Box& bounds = layout.bounds;
    hn::StoreU(hn::Clamp(hn::LoadU(doubles, &x[index]), hn::Set(doubles, bounds.min.x),
                         hn::Set(doubles, bounds.max.x)),
               doubles, &x[index]);
    hn::StoreU(hn::Clamp(hn::LoadU(doubles, &y[index]), hn::Set(doubles, bounds.min.y),
                         hn::Set(doubles, bounds.max.y)),
               doubles, &y[index]);
  }
  for (std::size_t index = 0; index < count; ++index) {
    const bool aside = x[index] != pairs[2 * index];
    const bool above = y[index] != pairs[2 * index + 1];
    keys[index] = std::max(layout.cell_of(layout.steps_of({x[index], y[index]})),
                           layout.cell_count() * static_cast<std::uint32_t>(aside | above));
  }
}

template <class Number>
void cells_from(const Number* positions, const Members& members, Range range, const GridLayout layout,
                std::uint32_t* HWY_RESTRICT keys) {
  Pairs<Number> room;
  const Number* const pairs = pairs_of(positions, members, range, room);
  if (layout.partial) return cells_or_none(pairs, range.size(), layout, keys + range.begin);
  for (std::size_t index = 0; index < range.size(); ++index) {
    keys[range.begin + index] = layout.cell_of(layout.steps_of({pairs[2 * index], pairs[2 * index + 1]}));
  }
}

template <class Number>
void steps_from(const Number* positions, const Members& members, Range range, const GridLayout layout,
                std::uint32_t* HWY_RESTRICT x, std::uint32_t* HWY_RESTRICT y) {
  Pairs<Number> room;
  const Number* const pairs = pairs_of(positions, members, range, room);
  for (std::size_t index = 0; index < range.size(); ++index) {
    const Steps steps = layout.steps_of({pairs[2 * index], pairs[2 * index + 1]});
    x[range.begin + index] = steps.x;
    y[range.begin + index] = steps.y;
  }
}

template <class Number>
void table_cells_from(const Number* positions, const Members& members, Range range, CellSize size, Cell first,
                      std::int64_t columns, std::uint32_t* HWY_RESTRICT keys) {
  Pairs<Number> room;
  const Number* const pairs = pairs_of(positions, members, range, room);
  const hn::CappedTag<double, max_lanes> doubles;
  std::array<double, 2 * kernel_block + max_lanes> cells;
  for (std::size_t index = 0; index < range.size(); ++index) {
    cells[2 * index] = pairs[2 * index] / size.width;
    cells[2 * index + 1] = pairs[2 * index + 1] / size.height;
  }
  std::fill_n(cells.data() + 2 * range.size(), max_lanes, 0.0);
  for (std::size_t index = 0; index < 2 * range.size(); index += hn::Lanes(doubles)) {
    hn::StoreU(hn::Floor(hn::LoadU(doubles, &cells[index])), doubles, &cells[index]);
  }
  const Vec2 corner{static_cast<double>(first.x), static_cast<double>(first.y)};
  for (std::size_t index = 0; index < range.size(); ++index) {
    const double key =
        (cells[2 * index + 1] - corner.y) * static_cast<double>(columns) + (cells[2 * index] - corner.x);
    keys[range.begin + index] = static_cast<std::uint32_t>(static_cast<std::int32_t>(key));
  }
}

template <class Number>
void bodies_from(const Number* sizes, const Members& members, Range range, double scale, float* bodies) {
  std::array<Number, kernel_block> room;
  fetch<1>(sizes, members, range, room.data());
  for (std::size_t index = 0; index < range.size(); ++index) {
    bodies[range.begin + index] = static_cast<float>(room[index] * scale);
  }
}

void grid_bodies(const Members& members, Range range, double scale, float* bodies) {
  const Column& sizes = members.agents.bodies();
  if (sizes.holds_doubles()) return bodies_from(sizes.doubles(), members, range, scale, bodies);
  bodies_from(sizes.floats(), members, range, scale, bodies);
}

void grid_cells(const Members& members, Range range, const GridLayout& layout, std::uint32_t* keys) {
  const Column& positions = members.agents.positions();
  if (positions.holds_doubles()) return cells_from(positions.doubles(), members, range, layout, keys);
  cells_from(positions.floats(), members, range, layout, keys);
}

void grid_steps(const Members& members, Range range, const GridLayout& layout, std::uint32_t* x,
                std::uint32_t* y) {
  const Column& positions = members.agents.positions();
  if (positions.holds_doubles()) return steps_from(positions.doubles(), members, range, layout, x, y);
  steps_from(positions.floats(), members, range, layout, x, y);
}

void table_cells(const Members& members, Range range, CellSize size, Cell first, std::int64_t columns,
                 std::uint32_t* keys) {
  const Column& positions = members.agents.positions();
  if (positions.holds_doubles()) {
    return table_cells_from(positions.doubles(), members, range, size, first, columns, keys);
  }
  table_cells_from(positions.floats(), members, range, size, first, columns, keys);
}

void choose(const std::uint32_t* keys, Range range, Range wanted, ChosenKeys& chosen) {
  const Ints ints;
  const auto first = hn::Set(ints, static_cast<std::int32_t>(wanted.begin));
  const auto end = hn::Set(ints, static_cast<std::int32_t>(wanted.end));
  const auto members_end = hn::Set(ints, static_cast<std::int32_t>(range.end));
  auto members = hn::Iota(ints, static_cast<std::int32_t>(range.begin));
  std::size_t count = 0;
  std::size_t below = 0;
  for (std::size_t index = range.begin; index < range.end; index += hn::Lanes(ints)) {
    const auto key = hn::IfThenElse(hn::Lt(members, members_end), load_ints(keys + index), end);
    const auto is_below = hn::Lt(key, first);
    const auto is_wanted = hn::AndNot(is_below, hn::Lt(key, end));
    store_chosen(key, is_wanted, chosen.keys.data() + count);
    count += store_chosen(members, is_wanted, chosen.members.data() + count);
    below += hn::CountTrue(ints, is_below);
    members = hn::Add(members, hn::Set(ints, static_cast<std::int32_t>(hn::Lanes(ints))));
  }
  chosen.count = count;
  chosen.below = below;
}

}  // namespace
}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitgrid::detail {

HWY_EXPORT(grid_cells);
HWY_EXPORT(grid_steps);
HWY_EXPORT(grid_bodies);
HWY_EXPORT(table_cells);
HWY_EXPORT(choose);

void find_grid_cells(const Members& members, Range range, const GridLayout& layout, std::uint32_t* keys) {
  HWY_DYNAMIC_DISPATCH(grid_cells)(members, range, layout, keys);
}

void find_steps(const Members& members, Range range, const GridLayout& layout, std::uint32_t* x,
                std::uint32_t* y) {
  HWY_DYNAMIC_DISPATCH(grid_steps)(members, range, layout, x, y);
}

void find_bodies(const Members& members, Range range, double scale, float* bodies) {
  HWY_DYNAMIC_DISPATCH(grid_bodies)(members, range, scale, bodies);
}

void find_table_cells(const Members& members, Range range, CellSize size, Cell first, std::int64_t columns,
                      std::uint32_t* keys) {
  HWY_DYNAMIC_DISPATCH(table_cells)(members, range, size, first, columns, keys);
}

void choose_keys(const std::uint32_t* keys, Range range, Range wanted, ChosenKeys& chosen) {
  HWY_DYNAMIC_DISPATCH(choose)(keys, range, wanted, chosen);
}

}  // namespace hitgrid::detail
#endif
