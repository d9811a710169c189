#include <algorithm>
#include <hitgrid/hits/detail/sort_kernels.hpp>
#include <hitgrid/hits/detail/targets.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitgrid/hits/detail/sort_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hitgrid/hits/detail/compress-inl.hpp>

// Batcher's bitonic sort, which has no branch to mispredict. The slots form a table whose rows are vectors,
// and the order runs down each column in turn. So most steps compare two whole rows, and need no shuffle.
HWY_BEFORE_NAMESPACE();
namespace hitgrid::detail::HWY_NAMESPACE {
namespace {

constexpr std::size_t table_size = 2048;

HWY_INLINE Slot* row_of(Slot* table, std::size_t row) { return table + row * hn::Lanes(Ints()); }

HWY_INLINE void order_rows(Slot* table, std::size_t low, std::size_t high) {
  const auto first = load_ints(row_of(table, low));
  const auto second = load_ints(row_of(table, high));
  store_ints(hn::Min(first, second), row_of(table, low));
  store_ints(hn::Max(first, second), row_of(table, high));
}

// Sorts columns that are bitonic. With a constant count of rows, the compiler keeps them all in registers.
template <std::size_t Rows>
HWY_INLINE void merge_block(Slot* table) {
  if constexpr (Rows == 3) {
    order_rows(table, 0, 2);
    order_rows(table, 0, 1);
    order_rows(table, 1, 2);
  } else if constexpr (Rows > 1) {
    HWY_UNROLL(4)
    for (std::size_t row = 0; row < Rows / 2; ++row) order_rows(table, row, row + Rows / 2);
    merge_block<Rows / 2>(table);
    merge_block<Rows / 2>(row_of(table, Rows / 2));
  }
}

template <std::size_t Rows>
HWY_INLINE void sort_block(Slot* table) {
  if constexpr (Rows <= 3) {
    merge_block<Rows>(table);
  } else {
    sort_block<Rows / 2>(table);
    sort_block<Rows / 2>(row_of(table, Rows / 2));
    HWY_UNROLL(4)
    for (std::size_t row = 0; row < Rows / 2; ++row) order_rows(table, row, Rows - 1 - row);
    merge_block<Rows / 2>(table);
    merge_block<Rows / 2>(row_of(table, Rows / 2));
  }
}

// The same for each `height` of the rows, which is a block times a power of two.
template <std::size_t Block>
HWY_INLINE void merge_columns(Slot* table, std::size_t rows, std::size_t height) {
  for (std::size_t half = height / 2; half >= Block; half /= 2) {
    for (std::size_t first = 0; first < rows; first += 2 * half) {
      for (std::size_t row = first; row < first + half; row += Block) {
        HWY_UNROLL(8)
        for (std::size_t step = 0; step < Block; ++step) order_rows(table, row + step, row + step + half);
      }
    }
  }
  for (std::size_t first = 0; first < rows; first += Block) merge_block<Block>(row_of(table, first));
}

template <std::size_t Block>
HWY_INLINE void sort_columns(Slot* table, std::size_t rows) {
  for (std::size_t first = 0; first < rows; first += Block) sort_block<Block>(row_of(table, first));
  for (std::size_t half = Block; half < rows; half *= 2) {
    for (std::size_t first = 0; first < rows; first += 2 * half) {
      for (std::size_t row = 0; row < half; ++row) order_rows(table, first + row, first + 2 * half - 1 - row);
    }
    merge_columns<Block>(table, rows, half);
  }
}

// Each lane takes the value of the one whose number differs in these bits.
HWY_INLINE hn::Vec<Ints> swap_lanes(hn::Vec<Ints> values, std::int32_t bits) {
  const Ints ints;
  return hn::TableLookupLanes(values,
                              hn::IndicesFromVec(ints, hn::Xor(hn::Iota(ints, 0), hn::Set(ints, bits))));
}

HWY_INLINE hn::Mask<Ints> lanes_with(std::int32_t bit) {
  return hn::TestBit(hn::Iota(Ints(), 0), hn::Set(Ints(), bit));
}

template <std::int32_t Distance>
HWY_INLINE hn::Vec<Ints> merge_lanes(hn::Vec<Ints> values) {
  if constexpr (Distance == 0) {
    return values;
  } else {
    const auto others = swap_lanes(values, Distance);
    return merge_lanes<Distance / 2>(
        hn::IfThenElse(lanes_with(Distance), hn::Max(values, others), hn::Min(values, others)));
  }
}

// Merges sorted groups of `Width` columns in pairs, until each slot is in its column, and those are bitonic.
template <std::int32_t Width>
void merge_groups(Slot* table, std::size_t rows) {
  const auto upper = lanes_with(Width);
  for (std::size_t row = 0; 2 * row < rows; ++row) {
    const auto top = load_ints(row_of(table, row));
    const auto bottom = swap_lanes(load_ints(row_of(table, rows - 1 - row)), 2 * Width - 1);
    const auto low = hn::Min(top, bottom);
    const auto high = hn::Max(top, bottom);
    store_ints(merge_lanes<Width / 2>(hn::IfThenElse(upper, high, low)), row_of(table, row));
    store_ints(merge_lanes<Width / 2>(swap_lanes(hn::IfThenElse(upper, low, high), 2 * Width - 1)),
               row_of(table, rows - 1 - row));
  }
}

template <std::size_t Block>
void sort_table(Slot* table, std::size_t rows) {
  constexpr std::array merges{merge_groups<1>, merge_groups<2>, merge_groups<4>, merge_groups<8>};
  sort_columns<Block>(table, rows);
  for (std::size_t level = 0; std::size_t{1} << level < hn::Lanes(Ints()); ++level) {
    merges[level](table, rows);
    merge_columns<Block>(table, rows, rows);
  }
}

// Deals the rows together as `Ways` packs of cards. Once for each factor of `rows`, that transposes the
// table.
template <std::size_t Ways>
HWY_INLINE void interleave(Slot* table, std::size_t rows, Slot* out) {
  const std::size_t pack = rows / Ways;
  for (std::size_t row = 0; row < pack; ++row) {
    auto* const to = reinterpret_cast<std::int32_t*>(row_of(out, Ways * row));
    const auto first = load_ints(row_of(table, row));
    const auto second = load_ints(row_of(table, row + pack));
    if constexpr (Ways == 2) {
      hn::StoreInterleaved2(first, second, Ints(), to);
    } else {
      hn::StoreInterleaved3(first, second, load_ints(row_of(table, row + 2 * pack)), Ints(), to);
    }
  }
}

void sort_few(std::span<Slot> slots) {
  const std::size_t lanes = hn::Lanes(Ints());
  const std::size_t needed = std::max<std::size_t>((slots.size() + lanes - 1) / lanes, 2);
  const std::size_t power = std::bit_ceil(needed);
  const bool thirds = needed <= power / 4 * 3;
  const std::size_t rows = thirds ? power / 4 * 3 : power;
  alignas(64) std::array<std::array<Slot, table_size>, 2> tables;
  Slot* table = tables[0].data();
  Slot* spare = tables[1].data();
  for (std::size_t row = slots.size() / lanes; row < rows; ++row)
    store_ints(hn::Set(Ints(), max_count), row_of(table, row));
  std::ranges::copy(slots, table);

  if (thirds) {
    (rows == 3 ? sort_table<3> : sort_table<6>)(table, rows);
    interleave<3>(table, rows, spare);
    std::swap(table, spare);
  } else {
    (rows == 2 ? sort_table<2> : rows == 4 ? sort_table<4> : sort_table<8>)(table, rows);
  }
  for (int pass = std::countr_zero(rows); pass > 0; --pass) {
    interleave<2>(table, rows, spare);
    std::swap(table, spare);
  }
  std::copy_n(table, slots.size(), slots.begin());
}

// A long list is cut at the middle of its values. No two are equal, so that ends within 24 levels.
void sort_any(std::span<Slot> slots) {
  while (slots.size() > table_size) {
    Slot least = no_slot;
    Slot greatest = 0;
    for (const Slot slot : slots) {
      least = std::min(least, slot);
      greatest = std::max(greatest, slot);
    }
    const Slot middle = (least + greatest) / 2;
    std::size_t low = 0;
    for (Slot& place : slots) {
      const Slot slot = place;
      place = slots[low];
      slots[low] = slot;
      low += slot <= middle ? 1 : 0;
    }
    sort_any(slots.first(low));
    slots = slots.subspan(low);
  }
  sort_few(slots);
}

}  // namespace
}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitgrid::detail {

HWY_EXPORT(sort_any);

void sort_slots(std::span<Slot> slots) {
  if (slots.size() > 1) HWY_DYNAMIC_DISPATCH(sort_any)(slots);
}

}  // namespace hitgrid::detail
#endif
