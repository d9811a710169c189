#include <array>
#include <hitgrid/hits/detail/targets.hpp>
#include <hitgrid/sync/detail/sweep_kernels.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitgrid/sync/detail/sweep_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hitgrid/hits/detail/compress-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace hitgrid::detail::HWY_NAMESPACE {
namespace {

using Numbers32 = hn::Vec<Ints>;

constexpr std::uint32_t batch_size = 512;

HWY_INLINE Numbers32 each(std::uint32_t value) { return hn::Set(Ints(), static_cast<std::int32_t>(value)); }

#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128

// x86 squares both halves of a lane and adds them in one instruction.
HWY_INLINE Numbers32 squared_distance(Numbers32 a, Numbers32 b) {
  const hn::Repartition<std::int16_t, Ints> halves;
  const auto offset = hn::Sub(hn::BitCast(halves, a), hn::BitCast(halves, b));
  auto unused = hn::Zero(Ints());
  return hn::ReorderWidenMulAccumulate(Ints(), offset, offset, hn::Zero(Ints()), unused);
}

#else

HWY_INLINE Numbers32 squared_distance(Numbers32 a, Numbers32 b) {
  const auto x = hn::ShiftRight<16>(hn::ShiftLeft<16>(hn::Sub(a, b)));
  const auto y = hn::ShiftRight<16>(hn::ShiftLeft<16>(hn::Sub(hn::ShiftRight<16>(a), hn::ShiftRight<16>(b))));
  return hn::Add(hn::Mul(x, x), hn::Mul(y, y));
}

#endif

/// Of numbers from 0 to 2^15.
HWY_INLINE Numbers32 squared(Numbers32 value) { return squared_distance(value, hn::Zero(Ints())); }

/// All four are squares. `inner` is below 0 to find all within `outer`.
HWY_INLINE hn::Mask<Ints> may_cross(Numbers32 before, Numbers32 now, Numbers32 inner, Numbers32 outer) {
  return hn::And(hn::Lt(hn::Min(before, now), outer), hn::Gt(hn::Max(before, now), inner));
}

HWY_INLINE std::uint32_t bits_of(hn::Mask<Ints> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Ints(), mask, bytes.data());
  return bytes[0] | std::uint32_t{bytes[1]} << 8;
}

/// Calls `visit` with the one or two runs of agents in `count` columns of a row, which wrap around.
template <class Visit>
HWY_INLINE void for_each_run(const SweepTable& table, std::uint32_t row, std::uint32_t first_column,
                             std::uint32_t count, Visit visit) {
  const std::uint32_t columns = table.layout.columns();
  const std::uint32_t* const starts =
      table.starts + ((row & (table.layout.rows - 1)) << table.layout.column_bits);
  const std::uint32_t first = first_column & (columns - 1);
  const std::uint32_t end = first + std::min(count, columns);
  visit(starts[first], starts[std::min(end, columns)]);
  if (HWY_UNLIKELY(end > columns)) visit(starts[0], starts[end - columns]);
}

/// Holds a vector of neighbours in one row, and meets them with each agent to their right or in the next row.
class MutualSweep {
 public:
  MutualSweep(const SweepTable& table, double inner, double outer, const PairSink& sink)
      : table_(table), sink_(sink) {
    const double low = inner * table.layout.scale - SweepLayout::distance_error;
    const double high = outer * table.layout.scale + SweepLayout::distance_error;
    inner_ = low > 0 ? static_cast<std::int32_t>(low * low) - 1 : -1;
    outer_ = static_cast<std::int32_t>(high * high) + 1;
  }

  void run() {
    for (std::uint32_t row = 0; row < table_.layout.rows; ++row) sweep_row(row);
    sink_({pairs_.data(), count_});
  }

 private:
  struct Group {
    std::uint32_t begin;
    std::uint32_t end;
  };

  void sweep_row(std::uint32_t row) {
    const SweepLayout& layout = table_.layout;
    const std::uint32_t* const starts = table_.starts + (row << layout.column_bits);
    const std::uint32_t columns = layout.columns();
    const std::uint32_t reach = 1U << (SweepLayout::row_shift - layout.column_shift);
    const auto lanes = static_cast<std::uint32_t>(hn::Lanes(Ints()));
    std::uint32_t column = 0;
    for (std::uint32_t begin = starts[0]; begin < starts[columns];) {
      while (starts[column + 1] <= begin) ++column;
      const std::uint32_t first = column;
      // A group and its reach span less than half the row, or a pair would also be met the other way round.
      const Group group{begin, std::min(begin + lanes, starts[std::min(first + columns / 4, columns)])};
      while (starts[column + 1] < group.end) ++column;

      const std::uint32_t right = column + reach + 1;
      meet<true>(group, group.begin + 1, group.end);
      meet<false>(group, group.end, starts[std::min(right, columns)]);
      if (right > columns) meet<false>(group, starts[0], starts[right - columns]);
      for_each_run(table_, row + 1, first - reach, right - first + reach,
                   [&](std::uint32_t from, std::uint32_t to) { meet<false>(group, from, to); });
      begin = group.end;
    }
  }

  /// `Within` the group itself, an agent meets only those before it.
  template <bool Within>
  HWY_INLINE void meet(Group group, std::uint32_t from, std::uint32_t to) {
    const std::uint32_t* const before = table_.before;
    const std::uint32_t* const now = table_.now;
    const Tag* const tags = table_.tags;
    const auto group_before = load_ints(before + group.begin);
    const auto group_now = load_ints(now + group.begin);
    const auto inner = hn::Min(hn::Set(Ints(), inner_), load_ints(tags + group.begin));
    const auto outer =
        hn::IfThenElseZero(hn::FirstN(Ints(), group.end - group.begin), hn::Set(Ints(), outer_));
    for (; from < to; from += batch_size) {
      // Which agents meet someone is unpredictable, so they are noted without a branch.
      std::array<std::uint32_t, batch_size> notes;
      std::size_t noted = 0;
      const std::size_t count = std::min(to - from, batch_size);
      for (std::size_t index = 0; index < count; ++index) {
        const std::size_t other = from + index;
        std::uint32_t met = bits_of(may_cross(squared_distance(group_before, each(before[other])),
                                              squared_distance(group_now, each(now[other])),
                                              hn::Min(inner, each(tags[other])), outer));
        if (Within) met &= (1U << (other - group.begin)) - 1;
        notes[noted] = static_cast<std::uint32_t>(index << 16) | met;
        noted += met != 0 ? 1 : 0;
      }
      add_pairs(group, tags + from, {notes.data(), noted});
    }
  }

  HWY_INLINE void add_pairs(Group group, const Tag* others, std::span<const std::uint32_t> notes) {
    const Tag* const tags = table_.tags + group.begin;
    const std::uint32_t in_group = (1U << (group.end - group.begin)) - 1;
    std::size_t count = count_;
    for (const std::uint32_t note : notes) {
      for (std::uint32_t met = note & in_group; met != 0; met &= met - 1) {
        pairs_[count++] = {tags[std::countr_zero(met)], others[note >> 16]};
      }
      if (count < batch_size) continue;
      sink_({pairs_.data(), count});
      count = 0;
    }
    count_ = count;
  }

  const SweepTable& table_;
  const PairSink& sink_;
  std::int32_t inner_;
  std::int32_t outer_;
  std::array<TagPair, batch_size + max_lanes> pairs_;
  std::size_t count_ = 0;
};

void mutual_pairs(const SweepTable& table, double inner, double outer, const PairSink& sink) {
  MutualSweep(table, inner, outer, sink).run();
}

/// Holds one search, and meets it with a vector of agents at a time.
template <bool Bodies>
class SearchSweep {
 public:
  SearchSweep(const SweepTable& table, const PairSink& sink) : table_(table), sink_(sink) {}

  void run(std::span<const SweepSearch> searches) {
    for (const SweepSearch& search : searches) sweep(search);
    flush(count_);
  }

 private:
  /// How many cells of this size `reach` each way from `middle` touches.
  static std::uint32_t cells_across(std::uint32_t middle, std::uint32_t reach, int shift) {
    return ((((middle - reach) & ((1U << shift) - 1)) + 2 * reach) >> shift) + 1;
  }

  HWY_INLINE void sweep(const SweepSearch& search) {
    const SweepLayout& layout = table_.layout;
    const std::uint32_t first_row = (search.place.y - search.reach) >> SweepLayout::row_shift;
    const std::uint32_t first_column = (search.place.x - search.reach) >> layout.column_shift;
    const std::uint32_t rows =
        std::min(cells_across(search.place.y, search.reach, SweepLayout::row_shift), layout.rows);
    const std::uint32_t columns = cells_across(search.place.x, search.reach, layout.column_shift);
    for (std::uint32_t row = first_row; row < first_row + rows; ++row) {
      for_each_run(table_, row, first_column, columns, [&](std::uint32_t from, std::uint32_t to) {
        if (HWY_UNLIKELY(search.outer > SweepSearch::most_outer)) return add_all(search.tag, from, to);
        meet(search, from, to);
      });
    }
  }

  HWY_INLINE void meet(const SweepSearch& search, std::size_t from, std::size_t to) {
    const Ints ints;
    const SweepTable table = table_;
    const auto before = each(search.place.move.before);
    const auto now = each(search.place.move.now);
    const auto tag = each(search.tag);
    const auto inner = hn::Set(ints, search.inner);
    const auto outer = hn::Set(ints, search.outer);
    std::size_t count = count_;
    for (; from < to; from += hn::Lanes(ints)) {
      const auto tags = load_ints(table.tags + from);
      const auto body = Bodies ? load_ints(table.bodies + from) : hn::Zero(ints);
      const auto low = hn::Sub(squared(hn::Max(hn::Add(inner, body), hn::Zero(ints))), each(1));
      const auto met = may_cross(squared_distance(load_ints(table.before + from), before),
                                 squared_distance(load_ints(table.now + from), now), hn::Min(low, tags),
                                 squared(hn::Add(outer, body)));
      const auto in_run = hn::Lt(hn::Iota(ints, 0), each(static_cast<std::uint32_t>(to - from)));
      store_ints(tag, observers_.data() + count);
      count += store_chosen(tags, hn::And(met, in_run), agents_.data() + count);
      if (HWY_UNLIKELY(count >= batch_size)) count = flush(count);
    }
    count_ = count;
  }

  HWY_NOINLINE void add_all(Tag observer, std::size_t from, std::size_t to) {
    for (; from < to; ++from) {
      observers_[count_] = observer;
      agents_[count_] = table_.tags[from];
      if (++count_ >= batch_size) count_ = flush(count_);
    }
  }

  HWY_NOINLINE std::size_t flush(std::size_t count) {
    std::array<TagPair, batch_size + max_lanes> pairs;
    for (std::size_t index = 0; index < count; ++index) pairs[index] = {observers_[index], agents_[index]};
    sink_({pairs.data(), count});
    return 0;
  }

  const SweepTable& table_;
  const PairSink& sink_;
  std::array<Tag, batch_size + max_lanes> observers_;
  std::array<Tag, batch_size + max_lanes> agents_;
  std::size_t count_ = 0;
};

void search_pairs(const SweepTable& table, std::span<const SweepSearch> searches, const PairSink& sink) {
  if (table.bodies != nullptr) return SearchSweep<true>(table, sink).run(searches);
  SearchSweep<false>(table, sink).run(searches);
}

}  // namespace
}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitgrid::detail {

HWY_EXPORT(mutual_pairs);
HWY_EXPORT(search_pairs);

void sweep_mutual(const SweepTable& table, double inner, double outer, const PairSink& sink) {
  HWY_DYNAMIC_DISPATCH(mutual_pairs)(table, inner, outer, sink);
}

void sweep_searches(const SweepTable& table, std::span<const SweepSearch> searches, const PairSink& sink) {
  HWY_DYNAMIC_DISPATCH(search_pairs)(table, searches, sink);
}

}  // namespace hitgrid::detail
#endif
