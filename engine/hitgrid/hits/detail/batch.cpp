#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/detail/batch.hpp>
#include <hitgrid/hits/detail/quick_check.hpp>
#include <numeric>

namespace hitgrid::detail {
namespace {

[[gnu::noinline]] void check(const Cast& cast, std::size_t number) {
  try {
    validate(cast);
  } catch (const InputError& error) {
    throw InputError("cast " + std::to_string(number) + " of the batch: " + error.what());
  }
}

// Square tiles, numbered row by row, that repeat as the index's own cells do. Within a tile, casts are
// grouped by their kind of shape, so that the branches on it are predicted.
class Tiling {
 public:
  Tiling(const Box& covered_box, std::size_t casts) {
    constexpr double casts_per_tile = 64;
    const double tiles = static_cast<double>(casts) / casts_per_tile;
    if (covered_box.empty() || tiles < 2) return;
    const Vec2 size{std::max(covered_box.size().x, tolerance), std::max(covered_box.size().y, tolerance)};
    const double side = std::max(std::sqrt(size.x * size.y / tiles), std::max(size.x, size.y) / tiles);
    corner_ = covered_box.min;
    scale_ = {fractions / size.x, fractions / size.y};
    columns_ = static_cast<std::uint64_t>(size.x / side) + 1;
    rows_ = static_cast<std::uint64_t>(size.y / side) + 1;
  }

  std::size_t key_count() const { return columns_ * rows_ * kinds; }

  std::uint32_t key_of(const Cast& cast) const {
    const Vec2 place = landing_point(cast) - corner_;
    const std::uint64_t tile =
        line_of(place.y * scale_.y, rows_) * columns_ + line_of(place.x * scale_.x, columns_);
    return static_cast<std::uint32_t>(tile * kinds + static_cast<std::uint64_t>(cast.shape.kind) % kinds);
  }

 private:
  static constexpr std::uint64_t kinds = 8;
  static constexpr std::uint64_t fractions = 65'536;  // Of the ground's side.

  static std::uint64_t line_of(double place, std::uint64_t lines) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(place)) % fractions * lines / fractions;
  }

  Vec2 corner_;
  Vec2 scale_;
  std::uint64_t columns_ = 1;
  std::uint64_t rows_ = 1;
};

template <class Value>
[[gnu::always_inline]] inline void prefetch_whole(const Value& value) {
  const char* const bytes = reinterpret_cast<const char*>(&value);
  for (std::size_t offset = 0; offset < sizeof value; offset += 64) prefetch(bytes + offset);
  prefetch(bytes + sizeof value - 1);
}

}  // namespace

void Batch::check_and_order(const Resolver& resolver, std::span<const Cast> casts, Executor* executor) {
  const Tiling tiling(resolver.covered_box(), casts.size());
  keys_.resize(casts.size());
  // Planning takes as long for a few casts as for a full block.
  grid_count_ = casts.size() >= casts_per_block / 2 ? resolver.block_grids(grids_) : 0;
  summaries_.resize(grid_count_ > 0 ? casts.size() : summaries_.size());
  const std::size_t parts = parts_for(executor, casts.size(), 4096, 2);
  run_parts(executor, parts, [&](std::size_t part) {
    const Range range = part_of(casts.size(), part, parts);
    // Copies, which no store can be taken to change.
    const Tiling tiles = tiling;
    const Cast* const all = casts.data();
    CastSummary* const summaries = grid_count_ > 0 ? summaries_.data() : nullptr;
    for (std::size_t number = range.begin; number < range.end; ++number) {
      prefetch_whole(all[std::min(number + 12, range.end - 1)]);
      const Cast& cast = all[number];
      if (!is_obviously_valid(cast)) check(cast, number);
      keys_[number] = tiles.key_of(cast);
      if (summaries != nullptr) summaries[number].summarise(cast, resolver.has_filters(cast));
    }
  });

  size_for_overwrite(starts_, tiling.key_count());
  std::ranges::fill(starts_, 0);
  for (const std::uint32_t key : keys_) ++starts_[key];
  std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0U);
  order_.resize(casts.size());
  ranks_.resize(casts.size());
  for (std::uint32_t number = 0; number < casts.size(); ++number) {
    const std::uint32_t rank = starts_[keys_[number]]++;
    ranks_[number] = rank;
    order_[rank] = number;
  }
}

// For casts that need no filter.
void Batch::answer_simple_block(const Resolver& resolver, std::span<const Cast> casts, const CastBlock& block,
                                Range ranks, std::size_t part, HitBuffer& hits) {
  Slot* next = hits.room(block.room_for_all());
  Slot* const room_end = next + block.room_for_all();
  const Slot* const slots = next - hits.size();
  for (std::size_t rank = ranks.begin; rank < ranks.end; ++rank) {
    prefetch_whole(summaries_[cast_after(rank, casts_per_block)]);
    Slot* const end =
        block.write_hits(rank - ranks.begin, casts[order_[rank]], resolver.agents(), {next, room_end});
    lists_.end_list(rank, part, next - slots, end - slots);
    next = end;
  }
  hits.keep_until(next);
}

void Batch::answer_blocks(const Resolver& resolver, std::span<const Cast> casts, const QueryOptions& options,
                          Range all_ranks, std::size_t part, HitBuffer& hits) {
  Work work;
  CastBlock block({grids_.data(), grid_count_});
  // Sorting a pile by its keys takes as long as a few dozen searches through it.
  KeyedPiles* const piles = casts.size() >= casts_per_block ? &keyed_piles_ : nullptr;
  const bool keeps_all = !Resolver::has_filters(options) && !options.nearest_first;
  for_each_block(all_ranks, casts_per_block, [&](Range ranks) {
    block.plan(summaries_, std::span(order_).subspan(ranks.begin, ranks.size()));
    if (keeps_all && block.is_simple()) {
      answer_simple_block(resolver, casts, block, ranks, part, hits);
      for (std::size_t rank = ranks.begin; options.sorted && rank < ranks.end; ++rank)
        sort_slots(lists_[rank]);
      return block.count_all(work);
    }
    for (std::size_t rank = ranks.begin; rank < ranks.end; ++rank) {
      // Sorted by tile, the casts are scattered in memory.
      if (grid_count_ > 0) prefetch_whole(summaries_[cast_after(rank, casts_per_block)]);
      if (!block.is_simple() || options.nearest_first) prefetch_whole(casts[cast_after(rank, 8)]);
      const std::size_t number = order_[rank];
      const std::size_t first = hits.size();
      const CastQuery query{casts[number], number, options, hits, work, piles};
      if (block.holds(rank - ranks.begin)) {
        resolver.answer(query, summaries_[number], block, rank - ranks.begin);
      } else {
        resolver.answer(query);
      }
      lists_.end_list(rank, part, first, hits.size());
    }
  });
  lists_.work(part).cells_visited += work.cells_visited;
  lists_.work(part).agents_tested += work.agents_tested;
}

void Batch::answer_part(const Resolver& resolver, std::span<const Cast> casts, const QueryOptions& options,
                        std::size_t part, std::size_t parts) {
  HitBuffer hits = lists_.buffer(part);
  Work& work = lists_.work(part);
  SortedCandidates& candidates = candidates_[part];
  Range rest = part_of(casts.size(), part, parts);
  const bool may_share =
      options.sorted && !options.nearest_first && options.walls == nullptr && grid_count_ > 0;
  // A group is the casts of one kind in one tile.
  for (Range group{rest.begin, rest.begin}; may_share && group.end < rest.end;) {
    group = {group.end, std::min<std::size_t>(starts_[keys_[order_[group.end]]], rest.end)};
    if (!resolver.gather(candidates, summaries_, std::span(order_).subspan(group.begin, group.size()), work))
      continue;
    if (rest.begin < group.begin)
      answer_blocks(resolver, casts, options, {rest.begin, group.begin}, part, hits);
    for (std::size_t rank = group.begin; rank < group.end; ++rank) {
      prefetch_whole(casts[cast_after(rank, 2)]);
      const std::size_t first = hits.size();
      resolver.answer({casts[order_[rank]], order_[rank], options, hits, work}, candidates);
      lists_.end_list(rank, part, first, hits.size());
    }
    rest.begin = group.end;
  }
  answer_blocks(resolver, casts, options, rest, part, hits);
  work.hits = hits.size();
}

void Batch::run(const Resolver& resolver, std::span<const Cast> casts, const QueryOptions& options,
                Executor* executor) {
  check_count("the number of casts", casts.size());
  check_and_order(resolver, casts, executor);
  const std::size_t parts = parts_for(executor, casts.size(), resolver.indexed() ? 128 : 1, 24);
  if (candidates_.size() < parts) candidates_.resize(parts);
  lists_.start(casts.size(), parts);
  keyed_piles_.clear();
  try {
    run_parts(executor, parts, [&](std::size_t part) { answer_part(resolver, casts, options, part, parts); });
  } catch (...) {
    lists_.clear();
    throw;
  }
  lists_.finish(options.work);
}

}  // namespace hitgrid::detail
