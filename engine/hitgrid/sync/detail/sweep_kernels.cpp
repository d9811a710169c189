#include <array>
#include <bit>
#include <cstring>
#include <hitgrid/hits/detail/targets.hpp>
#include <hitgrid/sync/detail/sweep_kernels.hpp>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hitgrid/sync/detail/sweep_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hitgrid/hits/detail/compress-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace hitgrid::detail::HWY_NAMESPACE {
namespace {

using Numbers32 = hn::Vec<Ints>;

constexpr std::uint32_t batch_size = 256;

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

/// A bit for each lane.
HWY_INLINE std::uint32_t bits_of(hn::Mask<Ints> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Ints(), mask, bytes.data());
  if (hn::Lanes(Ints()) <= 8) return bytes[0];  // Reading more than was written would stall.
  if constexpr (std::endian::native != std::endian::little) return bytes[0] | std::uint32_t{bytes[1]} << 8;
  std::uint16_t bits = 0;
  std::memcpy(&bits, bytes.data(), sizeof bits);
  return bits;
}

HWY_INLINE Numbers32 gather(const void* numbers, Numbers32 places) {
  return hn::GatherIndex(Ints(), static_cast<const std::int32_t*>(numbers), places);
}

/// The place of the lowest bit, which must exist, is the exponent of its value as a float.
HWY_INLINE Numbers32 lowest_bit(Numbers32 bits) {
  const auto value = hn::BitCast(Ints(), hn::Abs(hn::ConvertTo(Floats(), hn::And(bits, hn::Neg(bits)))));
  return hn::Sub(hn::ShiftRight<23>(value), each(127));
}

/// A list is emptied once it holds a batch, and until then takes up to another.
template <class Value>
using Batch = std::array<Value, 2 * batch_size + max_lanes>;

/// The vectors of agents in which someone may have crossed an edge. Few have one, and which is unpredictable,
/// so each is written without a branch, and kept only if it has.
struct Notes {
  Batch<std::uint32_t> lanes;   ///< A bit for each that may have.
  Batch<std::uint32_t> begins;  ///< The place of the first in the table.
  Batch<std::uint32_t> others;  ///< What the vector met.

  HWY_INLINE std::size_t write(std::size_t at, std::uint32_t met, std::uint32_t begin, std::uint32_t other) {
    lanes[at] = met;
    begins[at] = begin;
    others[at] = other;
    return at + (met != 0 ? 1 : 0);
  }
};

/// Sorts out the pairs in a sweep's notes. Their packed positions settle most of them, which spares fetching
/// the exact ones from all over memory.
class Verdicts {
 public:
  explicit Verdicts(const PairSink& sink) : sink_(sink) {}

  /// Calls `judge(valid, places, others)` for all the pairs. Each round takes one lane from every note.
  template <class Judge>
  HWY_INLINE void take(Notes& notes, std::size_t noted, Judge judge) {
    const Ints ints;
    while (noted > 0) {
      std::size_t kept = 0;
      for (auto* column : {&notes.lanes, &notes.begins, &notes.others})
        store_ints(hn::Zero(ints), column->data() + noted);
      for (std::size_t at = 0; at < noted; at += hn::Lanes(ints)) {
        const auto lanes = load_ints(notes.lanes.data() + at);
        const auto begins = load_ints(notes.begins.data() + at);
        const auto others = load_ints(notes.others.data() + at);
        const auto valid = hn::Not(hn::Eq(lanes, hn::Zero(ints)));
        judge(valid, hn::IfThenElseZero(valid, hn::Add(begins, lowest_bit(lanes))), others);
        const auto rest = hn::And(lanes, hn::Sub(lanes, each(1)));
        const auto has_more = hn::Not(hn::Eq(rest, hn::Zero(ints)));
        store_chosen(begins, has_more, notes.begins.data() + kept);
        store_chosen(others, has_more, notes.others.data() + kept);
        kept += store_chosen(rest, has_more, notes.lanes.data() + kept);
      }
      noted = kept;
    }
  }

  /// `was` and `is` are distances, each off by less than `error`.
  HWY_INLINE void judge(hn::Mask<Ints> valid, Numbers32 first, Numbers32 second, Values was, Values is,
                        Values inner, Values outer, float error) {
    const auto doubts = hn::And(hn::Or(first, second), each(1U << 31 | tag_wrapped));
    const auto trusted = hn::And(valid, hn::Eq(doubts, hn::Zero(Ints())));
    const auto inside = hn::Sub(inner, all(error));
    const auto beyond = hn::Add(outer, all(error));
    const auto leaves = hn::And(trusted, hn::And(below(was, inside), below(beyond, is)));
    const auto enters = hn::And(trusted, hn::And(below(is, inside), below(beyond, was)));
    // Nothing happens to one who stays inside or beyond, or ends in the margin unless it comes from inside.
    const auto nearest = hn::Min(was, is);
    const auto stays = hn::Or(below(hn::Max(was, is), inside), below(beyond, nearest));
    const auto in_margin =
        hn::And(below(hn::Add(inner, all(error)), nearest), below(is, hn::Sub(outer, all(error))));
    const auto idles = hn::And(trusted, hn::Or(stays, in_margin));
    left_.add(leaves, hn::And(first, each(tag_slot)), hn::And(second, each(tag_slot)));
    entered_.add(enters, hn::And(first, each(tag_slot)), hn::And(second, each(tag_slot)));
    unsure_.add(hn::AndNot(hn::Or(hn::Or(leaves, enters), idles), valid), first, second);
    if (HWY_UNLIKELY(left_.count + entered_.count + unsure_.count >= batch_size)) flush();
  }

  /// Passes all on to the sink.
  HWY_NOINLINE void flush() {
    Batch<TagPair> pairs;
    for (std::size_t at = 0; at < unsure_.count; ++at) pairs[at] = {unsure_.first[at], unsure_.second[at]};
    sink_({{pairs.data(), unsure_.count}, left_.columns(), entered_.columns()});
    left_.count = entered_.count = unsure_.count = 0;
  }

 private:
  struct Pairs {
    Batch<std::uint32_t> first;
    Batch<std::uint32_t> second;
    std::size_t count = 0;

    HWY_INLINE void add(hn::Mask<Ints> chosen, Numbers32 a, Numbers32 b) {
      const std::size_t at = count;
      store_chosen(a, chosen, first.data() + at);
      count = at + store_chosen(b, chosen, second.data() + at);
    }
    PairColumns columns() const { return {first.data(), second.data(), count}; }
  };

  HWY_INLINE static hn::Mask<Ints> below(Values a, Values b) { return hn::RebindMask(Ints(), hn::Lt(a, b)); }

  const PairSink& sink_;
  Pairs left_;
  Pairs entered_;
  Pairs unsure_;
};

/// Floats add less than 0.01 to the error.
HWY_INLINE Values packed_distance(Numbers32 a, Numbers32 b) {
  return hn::Sqrt(hn::ConvertTo(Floats(), hn::Max(squared_distance(a, b), hn::Zero(Ints()))));
}

/// Holds a vector of neighbours in one row, and meets them with each agent to their right or in the next row.
class MutualSweep {
 public:
  MutualSweep(const SweepTable& table, double inner, double outer, const PairSink& sink)
      : table_(table), verdicts_(sink) {
    const double low = inner * table.layout.scale - SweepLayout::distance_error;
    const double high = outer * table.layout.scale + SweepLayout::distance_error;
    inner_ = low > 0 ? static_cast<std::int32_t>(low * low) - 1 : -1;
    outer_ = static_cast<std::int32_t>(high * high) + 1;
    inner_edge_ = static_cast<float>(inner * table.layout.scale);
    outer_edge_ = static_cast<float>(outer * table.layout.scale);
  }

  void run() {
    for (std::uint32_t row = 0; row < table_.layout.rows; ++row) sweep_row(row);
    take_notes(noted_);
    verdicts_.flush();
  }

 private:
  struct Group {
    std::uint32_t begin;
    std::uint32_t end;
    Tag flags;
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
      const std::uint32_t end = std::min(begin + lanes, starts[std::min(first + columns / 4, columns)]);
      while (starts[column + 1] < end) ++column;
      // Five rows' height, one of reach and one of walks are less than 2^15 steps.
      const Group group{begin, end, column - first < 5 * reach ? 0 : tag_wrapped};

      const std::uint32_t right = column + reach + 1;
      meet<true>(group, begin + 1, end);
      meet<false>(group, end, starts[std::min(right, columns)]);
      if (right > columns) meet<false>(group, starts[0], starts[right - columns]);
      for_each_run(table_, row + 1, first - reach, right - first + reach,
                   [&](std::uint32_t from, std::uint32_t to) { meet<false>(group, from, to); });
      begin = end;
    }
  }

  /// `Within` the group itself, an agent meets only those before it.
  template <bool Within>
  HWY_INLINE void meet(Group group, std::size_t from, std::size_t to) {
    const Ints ints;
    const std::uint32_t* const before = table_.before;
    const std::uint32_t* const now = table_.now;
    const auto group_before = load_ints(before + group.begin);
    const auto group_now = load_ints(now + group.begin);
    // It is -1 for one who does not walk.
    const auto inner =
        hn::Or(hn::Set(ints, inner_), hn::ShiftRight<31>(load_ints(table_.tags + group.begin)));
    const auto outer =
        hn::IfThenElse(hn::FirstN(ints, group.end - group.begin), hn::Set(ints, outer_), each(1U << 31));
    std::size_t noted = noted_;
    for (; from < to; from += batch_size) {
      const std::size_t end = std::min(to, from + batch_size);
      for (std::size_t other = from; other < end; ++other) {
        std::uint32_t met = bits_of(may_cross(squared_distance(group_before, each(before[other])),
                                              squared_distance(group_now, each(now[other])), inner, outer));
        if (Within) met &= (1U << (other - group.begin)) - 1;
        noted = notes_.write(noted, met, group.begin | group.flags, static_cast<std::uint32_t>(other));
      }
      if (noted >= batch_size) take_notes(std::exchange(noted, 0));
    }
    noted_ = noted;
  }

  HWY_NOINLINE void take_notes(std::size_t noted) {
    verdicts_.take(notes_, noted, [this](hn::Mask<Ints> valid, Numbers32 flagged, Numbers32 others) {
      const auto places = hn::AndNot(each(tag_wrapped), flagged);
      const auto first = hn::Or(gather(table_.tags, places), hn::And(flagged, each(tag_wrapped)));
      verdicts_.judge(valid, first, gather(table_.tags, others),
                      packed_distance(gather(table_.before, places), gather(table_.before, others)),
                      packed_distance(gather(table_.now, places), gather(table_.now, others)),
                      all(inner_edge_), all(outer_edge_), static_cast<float>(SweepLayout::distance_error));
    });
  }

  const SweepTable table_;
  float inner_edge_;
  float outer_edge_;
  std::int32_t inner_;  ///< Squared and wider by the error, as is the next.
  std::int32_t outer_;
  Notes notes_;
  std::size_t noted_ = 0;
  Verdicts verdicts_;
};

void mutual_pairs(const SweepTable& table, double inner, double outer, const PairSink& sink) {
  MutualSweep(table, inner, outer, sink).run();
}

/// Meets each search with a vector of agents at a time. A search has few vectors in each row, so a loop over
/// them would often be mispredicted. They are listed first, and then tested in one long loop.
template <bool WithLooks>
class SearchSweep {
 public:
  SearchSweep(const SweepTable& table, std::span<const SweepSearch> searches, const PairSink& sink)
      : table_(table), searches_(searches), verdicts_(sink) {}

  void run() {
    std::size_t listed = 0;
    for (std::uint32_t number = 0; number < searches_.size(); ++number) {
      if (WithLooks || searches_[number].layers.passes(Looks{}.layers)) listed = list_vectors(number, listed);
    }
    test_vectors(listed);
    verdicts_.flush();
  }

 private:
  /// How many cells of this size `reach` each way from `middle` touches.
  static std::uint32_t cells_across(std::uint32_t middle, std::uint32_t reach, int shift) {
    return ((((middle - reach) & ((1U << shift) - 1)) + 2 * reach) >> shift) + 1;
  }

  /// Writes a note for each two vectors, with the lanes that are in the run.
  HWY_INLINE std::size_t list_vectors(std::uint32_t number, std::size_t listed) {
    const SweepSearch& search = searches_[number];
    const SweepLayout& layout = table_.layout;
    const std::uint32_t first_row = (search.y - search.reach) >> SweepLayout::row_shift;
    const std::uint32_t first_column = (search.x - search.reach) >> layout.column_shift;
    const std::uint32_t rows =
        std::min(cells_across(search.y, search.reach, SweepLayout::row_shift), layout.rows);
    const std::uint32_t columns = cells_across(search.x, search.reach, layout.column_shift);
    const hn::RebindToUnsigned<Ints> words;
    const auto lanes = static_cast<std::uint32_t>(hn::Lanes(words));
    const auto offsets = hn::Mul(hn::Iota(Ints(), 0), each(2 * lanes));
    for (std::uint32_t row = first_row; row < first_row + rows; ++row) {
      for_each_run(table_, row, first_column, columns, [&](std::uint32_t from, std::uint32_t to) {
        for (; from < to; from += 2 * lanes * lanes) {
          const auto spare = hn::Clamp(hn::Add(offsets, each(32 - (to - from))), each(0), each(31));
          hn::StoreU(hn::Shr(hn::Set(words, ~0U), hn::BitCast(words, spare)), words,
                     notes_.lanes.data() + listed);
          store_ints(hn::Add(each(from), offsets), notes_.begins.data() + listed);
          store_ints(each(number), notes_.others.data() + listed);
          listed += std::min((to - from + 2 * lanes - 1) / (2 * lanes), lanes);
          if (HWY_UNLIKELY(listed >= 2 * batch_size - max_lanes)) test_vectors(std::exchange(listed, 0));
        }
      });
    }
    return listed;
  }

  HWY_NOINLINE void test_vectors(std::size_t listed) {
    const SweepTable table = table_;
    const SweepSearch* const searches = searches_.data();
    const std::size_t lanes = hn::Lanes(Ints());
    std::size_t noted = 0;
    for (std::size_t at = 0; at < listed; ++at) {
      const std::uint32_t begin = notes_.begins[at];
      const std::uint32_t number = notes_.others[at];
      const SweepSearch& search = searches[number];
      std::uint32_t met = bits_of(meets(table, search, begin)) | bits_of(meets(table, search, begin + lanes))
                                                                     << lanes;
      if (HWY_UNLIKELY(search.most == 0)) met = ~0U >> (32 - 2 * lanes);
      noted = notes_.write(noted, met & notes_.lanes[at], begin, number);
    }
    verdicts_.take(notes_, noted, [&](hn::Mask<Ints> valid, Numbers32 places, Numbers32 numbers) {
      const auto rows = hn::Mul(numbers, each(sizeof(SweepSearch) / sizeof(std::int32_t)));
      const auto body =
          WithLooks ? hn::ConvertTo(Floats(), gather(table.bodies, places)) : hn::Zero(Floats());
      const auto was = packed_distance(gather(&searches->move.before, rows), gather(table.before, places));
      const auto is = packed_distance(gather(&searches->move.now, rows), gather(table.now, places));
      verdicts_.judge(
          valid, gather(&searches->tag, rows), gather(table.tags, places), hn::Sub(was, body),
          hn::Sub(is, body), hn::GatherIndex(Floats(), &searches->inner, rows),
          hn::GatherIndex(Floats(), &searches->outer, rows),
          static_cast<float>(SweepLayout::distance_error + (WithLooks ? SweepLayout::body_error : 0)));
    });
  }

  HWY_INLINE static hn::Mask<Ints> meets(const SweepTable& table, const SweepSearch& search,
                                         std::size_t begin) {
    const Ints ints;
    const auto was = squared_distance(load_ints(table.before + begin), each(search.move.before));
    const auto is = squared_distance(load_ints(table.now + begin), each(search.move.now));
    if (!WithLooks) return may_cross(was, is, hn::Set(ints, search.least), hn::Set(ints, search.most));

    const auto layers = load_ints(table.layers + begin);
    const auto passes =
        hn::AndNot(hn::Eq(hn::And(layers, each(search.layers.any)), hn::Zero(ints)),
                   hn::Eq(hn::And(layers, each(search.layers.checked)), each(search.layers.wanted)));

    const auto body = load_ints(table.bodies + begin);
    const auto inner =
        hn::Sub(squared(hn::Max(hn::Add(hn::Set(ints, search.least), body), hn::Zero(ints))), each(1));
    return hn::And(passes, may_cross(was, is, inner, squared(hn::Add(hn::Set(ints, search.most), body))));
  }

  const SweepTable table_;
  std::span<const SweepSearch> searches_;
  Notes notes_;
  Verdicts verdicts_;
};

void search_pairs(const SweepTable& table, std::span<const SweepSearch> searches, const PairSink& sink) {
  if (table.bodies != nullptr) return SearchSweep<true>(table, searches, sink).run();
  SearchSweep<false>(table, searches, sink).run();
}

}  // namespace
}  // namespace hitgrid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitgrid::detail {

HWY_EXPORT(mutual_pairs);
HWY_EXPORT(search_pairs);

void find_mutual_pairs(const SweepTable& table, double inner, double outer, const PairSink& sink) {
  HWY_DYNAMIC_DISPATCH(mutual_pairs)(table, inner, outer, sink);
}

void find_searched_pairs(const SweepTable& table, std::span<const SweepSearch> searches,
                         const PairSink& sink) {
  HWY_DYNAMIC_DISPATCH(search_pairs)(table, searches, sink);
}

}  // namespace hitgrid::detail
#endif
