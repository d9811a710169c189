#include <bit>
#include <hitgrid/hits/detail/cell_grid.hpp>
#include <hitgrid/hits/detail/grid_kernels.hpp>
#include <hitgrid/hits/detail/hit_kernels.hpp>

namespace hitgrid::detail {
namespace {

constexpr double max_cells_per_agent = 8;
// A piece of a row is 16 cells. The pieces of one row take consecutive buckets.
constexpr int piece_shift = 4;
// So that the longest row of a stencil never comes round to the same bucket.
constexpr std::size_t least_hashed_buckets = 128;

}  // namespace

std::uint32_t CellGrid::bucket_of(Cell cell) const {
  if (!hashed_) return static_cast<std::uint32_t>(cell.y * columns_ + cell.x);
  const std::uint64_t row_start = static_cast<std::uint64_t>(cell.y) * 0x9E37'79B9'7F4A'7C15 >> 32;
  return static_cast<std::uint32_t>(row_start + (cell.x >> piece_shift)) & (bucket_count_ - 1);
}

void CellGrid::find_keys(const Members& members, Range range) {
  const AgentStore& agents = members.agents;
  for_each_block(range, kernel_block, [&](Range block) {
    if (!hashed_) find_table_cells(members, block, size_, first_, columns_, keys_.data());
    if (!hashed_ && members.in_use() == members.count) return;
    for (std::size_t member = block.begin; member < block.end; ++member) {
      if (!agents.has(members[member])) {
        keys_[member] = bucket_count_;
      } else if (hashed_) {
        keys_[member] = bucket_of(cell_of(agents.position(members[member]), size_) - first_);
      }
    }
  });
}

std::span<const Slot> CellGrid::build(const Members& members, Executor* executor) {
  const Box bounds = members.bounds();
  first_ = cell_of(bounds.min, size_);
  const Cell last = cell_of(bounds.max, size_) - first_;
  columns_ = last.x + 1;
  rows_ = last.y + 1;
  const double cell_count = static_cast<double>(columns_) * static_cast<double>(rows_);
  hashed_ = cell_count > max_cells_per_agent * static_cast<double>(members.in_use()) + 4096;
  bucket_count_ = static_cast<std::uint32_t>(
      hashed_ ? std::bit_ceil(std::max(members.in_use(), least_hashed_buckets)) : columns_ * rows_);

  size_for_overwrite(keys_, members.count + max_lanes);
  const std::size_t parts = parts_for(executor, members.count, min_agents_per_part, 2);
  run_parts(executor, parts,
            [&](std::size_t part) { find_keys(members, part_of(members.count, part, parts)); });
  buckets_.sort(members, keys_.data(), bucket_count_, executor);

  size_for_overwrite(cells_, hashed_ ? buckets_.size() : 0);
  run_parts(executor, hashed_ ? parts : 0, [&](std::size_t part) {
    const Range places = part_of(cells_.size(), part, parts);
    for (std::size_t place = places.begin; place < places.end; ++place) {
      cells_[place] = cell_of(members.agents.position(buckets_.slots()[place]), size_) - first_;
    }
  });
  return {};
}

std::optional<std::size_t> CellGrid::find(Slot slot, Vec2 position) const {
  const Cell cell = cell_of(position, size_) - first_;
  return holds(cell) ? buckets_.find(bucket_of(cell), slot) : std::nullopt;
}

bool CellGrid::replace(std::size_t place, const Agent& agent) const {
  const Cell cell = cell_of(agent.position, size_) - first_;
  if (hashed_) return cell == cells_[place];
  return holds(cell) && buckets_.start(bucket_of(cell)) <= place &&
         place < buckets_.start(bucket_of(cell) + 1);
}

// Calls `visit(first cell, last column)` for the part of each of the stencil's runs that lies on the grid.
template <class Visit>
void CellGrid::for_each_run(const ResolvedCast& resolved, const Visit& visit) const {
  const Cell origin = resolved.stencil.origin - first_;
  const Cell end{columns_, rows_};
  for (const CellRun run : resolved.stencil.cells->runs()) {
    const Cell first{std::max<std::int64_t>(origin.x + run.first, 0), origin.y + run.dy};
    const std::int64_t last = std::min(origin.x + run.last, end.x - 1);
    if (first.y >= 0 && first.y < end.y && first.x <= last) visit(first, last);
  }
}

// What the loop reads is first copied to locals, or each store would force it to be read again.
void CellGrid::copy_runs(const ResolvedCast& resolved, HitBuffer& hits, Work& work) const {
  const std::size_t first_hit = hits.size();
  const std::uint32_t* const starts = buckets_.starts();
  const Slot* const slots = buckets_.slots();
  Slot* out = hits.room(0);
  std::size_t room = 0;
  std::size_t cells = 0;
  for_each_run(resolved, [&, columns = columns_](Cell first, std::int64_t last) {
    const std::size_t begin = starts[first.y * columns + first.x];
    const std::size_t count = starts[first.y * columns + last + 1] - begin;
    if (count + max_lanes > room) {
      hits.keep_until(out);
      room = 2 * count + 16 * max_lanes;
      out = hits.room(room);
    }
    // Most runs are short, and a copy of a fixed size needs no branch.
    std::memcpy(out, slots + begin, max_lanes * sizeof(Slot));
    if (count > max_lanes) std::memcpy(out, slots + begin, count * sizeof(Slot));
    out += count;
    room -= count;
    cells += last - first.x + 1;
  });
  hits.keep_until(out);
  work.cells_visited += cells;
  work.agents_tested += hits.size() - first_hit;
}

// Returns how many agents it read.
std::size_t CellGrid::filter_run(Cell first, std::int64_t last, HitBuffer& hits) const {
  const auto filter_buckets = [&](std::size_t first_bucket, std::size_t end_bucket) {
    const Range places{buckets_.start(first_bucket), buckets_.start(end_bucket)};
    Slot* kept = hits.room(places.size());
    for (std::size_t place = places.begin; place < places.end; ++place) {
      const Cell cell = cells_[place];
      *kept = buckets_.slots()[place];
      kept += static_cast<int>(cell.y == first.y) & static_cast<int>(cell.x >= first.x) &
              static_cast<int>(cell.x <= last);
    }
    hits.keep_until(kept);
    return places.size();
  };
  const std::uint32_t from = bucket_of(first);
  const std::uint32_t to = bucket_of({last, first.y});
  if (from <= to) return filter_buckets(from, to + 1);
  const std::size_t before_wrap = filter_buckets(from, bucket_count_);
  return before_wrap + filter_buckets(0, to + 1);
}

void CellGrid::collect(const Search& search, const AgentStore& /*agents*/, HitBuffer& hits,
                       Work& work) const {
  const std::size_t first_hit = hits.size();
  if (hashed_) {
    for_each_run(search.resolved, [&](Cell first, std::int64_t last) {
      work.agents_tested += filter_run(first, last, hits);
      work.cells_visited += last - first.x + 1;
    });
  } else {
    copy_runs(search.resolved, hits, work);
  }
  const Slot caster = search.resolved.caster;
  if (!buckets_.any_erased() && caster == no_slot) return;
  hits.room(max_lanes);
  hits.keep_until(drop_erased(hits.from(first_hit), caster));
}

void CellGrid::add_visited(const Search& search, std::vector<Box>& boxes) const {
  for_each_run(search.resolved, [&](Cell first, std::int64_t last) {
    boxes.push_back({box_of(first_ + first, size_).min, box_of(first_ + Cell{last, first.y}, size_).max});
  });
}

}  // namespace hitgrid::detail
