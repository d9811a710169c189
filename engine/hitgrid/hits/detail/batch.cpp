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

[[gnu::always_inline]] inline void prefetch_cast(const Cast& cast, std::size_t used) {
  const char* const bytes = reinterpret_cast<const char*>(&cast);
  for (std::size_t offset = 0; offset < used; offset += 64) prefetch(bytes + offset);
  prefetch(bytes + used - 1);
}

}  // namespace

void Batch::check_and_order(const Resolver& resolver, std::span<const Cast> casts, Executor* executor) {
  const Tiling tiling(resolver.covered_box(), casts.size());
  keys_.resize(casts.size());
  const std::size_t parts = parts_for(executor, casts.size(), 4096, 2);
  run_parts(executor, parts, [&](std::size_t part) {
    const Range range = part_of(casts.size(), part, parts);
    for (std::size_t number = range.begin; number < range.end; ++number) {
      prefetch_cast(casts[std::min(number + 12, range.end - 1)], sizeof(Cast));
      const Cast& cast = casts[number];
      if (!is_obviously_valid(cast)) check(cast, number);
      keys_[number] = {tiling.key_of(cast) & 0x3FFF'FFFF, is_plain(cast), has_rare_filters(cast)};
    }
  });

  size_for_overwrite(starts_, tiling.key_count());
  std::ranges::fill(starts_, 0);
  for (const QueuedCast key : keys_) ++starts_[key.number];
  std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0U);
  order_.resize(casts.size());
  ranks_.resize(casts.size());
  for (std::uint32_t number = 0; number < casts.size(); ++number) {
    const std::uint32_t rank = starts_[keys_[number].number]++;
    ranks_[number] = rank;
    order_[rank] = {number & 0x3FFF'FFFF, keys_[number].plain, keys_[number].rare_filters};
  }
}

void Batch::answer_part(const Resolver& resolver, std::span<const Cast> casts, const QueryOptions& options,
                        std::size_t part, std::size_t parts) {
  HitBuffer hits(parts_[part].slots);
  Work work;
  const Range range = part_of(casts.size(), part, parts);
  std::optional<CastBlock> block;
  // Planning takes as long for a few casts as for a full block.
  if (const auto grid = resolver.single_grid(); grid && casts.size() >= casts_per_block / 2)
    block.emplace(*grid);
  for_each_block(range, casts_per_block, [&](Range ranks) {
    if (block) block->plan(casts, std::span(order_).subspan(ranks.begin, ranks.size()));
    for (std::size_t rank = ranks.begin; rank < ranks.end; ++rank) {
      // Sorted by tile, the casts are scattered in memory.
      prefetch_cast(casts[order_[std::min(rank + casts_per_block + 4, range.end - 1)].number],
                    offsetof(Cast, limit));
      const std::size_t number = order_[rank].number;
      const std::size_t first = hits.size();
      const CastQuery query{casts[number], number, options, hits, work};
      if (block && block->holds(rank - ranks.begin)) {
        resolver.answer(query, *block, rank - ranks.begin, order_[rank].rare_filters != 0);
      } else {
        resolver.answer(query);
      }
      lists_[rank] = {first, static_cast<std::uint32_t>(hits.size() - first),
                      static_cast<std::uint32_t>(part)};
    }
  });
  parts_[part].work = work;
}

void Batch::run(const Resolver& resolver, std::span<const Cast> casts, const QueryOptions& options,
                Executor* executor) {
  check_count("the number of casts", casts.size());
  check_and_order(resolver, casts, executor);
  const std::size_t parts = parts_for(executor, casts.size(), resolver.indexed() ? 128 : 1, 24);
  if (parts_.size() < parts) parts_.resize(parts);
  lists_.resize(casts.size());
  total_hits_ = 0;
  try {
    run_parts(executor, parts, [&](std::size_t part) { answer_part(resolver, casts, options, part, parts); });
  } catch (...) {
    lists_.clear();
    throw;
  }
  for (std::size_t part = 0; part < parts; ++part) {
    const Work& work = parts_[part].work;
    total_hits_ += work.hits;
    if (options.work == nullptr) continue;
    options.work->cells_visited += work.cells_visited;
    options.work->agents_tested += work.agents_tested;
    options.work->hits += work.hits;
  }
}

}  // namespace hitgrid::detail
