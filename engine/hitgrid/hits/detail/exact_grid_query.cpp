#include <hitgrid/hits/detail/exact_grid.hpp>
#include <hitgrid/hits/detail/targets.hpp>

namespace hitgrid::detail {
namespace {

constexpr std::uint32_t few_rows = 16;
// Narrowing a row to the shape takes as long as testing a few vectors of agents, so short rows stay whole.
constexpr std::uint32_t longest_whole_row = 160;

std::uint32_t line_at(double steps, std::uint32_t last, int shift) {
  return static_cast<std::uint32_t>(std::clamp<std::int64_t>(static_cast<std::int64_t>(steps), 0, last)) >>
         shift;
}

}  // namespace

// It has no rows where the search misses the grid.
inline ExactGrid::Window ExactGrid::window_of(const Search& search) const {
  const GridLayout& grid = layout_;
  Box box = search.footprint.box.grown(search.margin_for(entries_.max_body));
  if (search.reach < unlimited) {
    const double reach = search.reach + 2 * tolerance;
    box = {{std::max(box.min.x, -reach), std::max(box.min.y, -reach)},
           {std::min(box.max.x, reach), std::min(box.max.y, reach)}};
    if (box.empty()) return {};
  }
  box = {search.resolved.pose.origin + box.min, search.resolved.pose.origin + box.max};
  if (!box.overlaps(grid.bounds)) return {};
  const Vec2 from = (box.min - grid.bounds.min) * grid.scale;
  const Vec2 to = (box.max - grid.bounds.min) * grid.scale;
  const std::uint32_t bottom = line_at(from.y, grid.last.y, grid.shift_y);
  return {line_at(from.x, grid.last.x, grid.shift_x), line_at(to.x, grid.last.x, grid.shift_x), bottom,
          line_at(to.y, grid.last.y, grid.shift_y) - bottom + 1};
}

inline bool ExactGrid::worth_narrowing(Window window) const {
  if (window.rows < 3) return false;
  if (layout_.wraps()) return window.last - window.first > 16;
  const std::uint32_t middle_row = (window.bottom + window.rows / 2) * layout_.columns;
  return buckets_.start(middle_row + window.last + 1) - buckets_.start(middle_row + window.first) >
         longest_whole_row;
}

// Calls `visit(row, first column, last column)`, but never with two rows that are one in a wrapped table.
template <class Visit>
void ExactGrid::for_each_row(const Search& search, Window window, const Visit& visit) const {
  const GridLayout& grid = layout_;
  const auto [first, last, bottom, rows] = window;
  if (rows > grid.rows || !worth_narrowing(window)) {
    for (std::uint32_t row = bottom; row < bottom + std::min(rows, grid.rows); ++row) visit(row, first, last);
    return;
  }
  const RowClipper clipper(search.footprint, search.resolved.shape, search.margin_for(entries_.max_body));
  const Vec2 origin = search.resolved.pose.origin - grid.bounds.min;
  const auto column_at = [&](double x) {
    return line_at((origin.x + x) * grid.scale, grid.last.x, grid.shift_x);
  };
  const double height = grid.cell_size().height;
  for (std::uint32_t row = bottom; row < bottom + rows; ++row) {
    const double floor = row * height - origin.y;
    const Interval span = clipper.between(floor - tolerance, floor + height + tolerance);
    const std::uint32_t from = std::max(column_at(span.from), first);
    const std::uint32_t to = std::min(column_at(span.to), last);
    if (from <= to) visit(row, from, to);
  }
}

// Fails if the bodies decide, so that each agent needs a test of its own.
bool ExactGrid::take_whole(Search& search, const Pile& pile, HitBuffer& hits) const {
  if (distance(pile.position, search.resolved.pose.origin) > search.reach + tolerance) return true;
  if (!search.hits(pile.position, 0)) return !search.hits(pile.position, entries_.max_body);
  if (FoundPiles* const found = search.resolved.piles;
      found != nullptr && found->count < found->list.size()) {
    found->list[found->count++] = pile;
    return true;
  }
  Slot* const out = hits.room(pile.slots.size() + max_lanes);
  if (buckets_.any_erased()) {
    hits.keep_until(drop_erased({out, std::ranges::copy(pile.slots, out).out}, search.resolved.caster));
  } else {
    const auto caster = std::ranges::equal_range(pile.slots, search.resolved.caster);
    hits.keep_until(
        std::copy(caster.end(), pile.slots.end(), std::copy(pile.slots.begin(), caster.begin(), out)));
  }
  return true;
}

// `ascending` also promises that the search has no other runs in this grid.
inline void ExactGrid::test_runs(Search& search, std::span<const Run> runs, std::size_t count, bool ascending,
                                 const AgentStore& agents, HitBuffer& hits) const {
  if (count == 0) return;
  const std::size_t room = count + runs.size() * max_lanes + kernel_slack;
  Slot* const begin = hits.room(room);
  KernelOutput out{begin, begin + room};
  if (!search.footprint.kind) {
    for (const Run run : runs) {
      for (const Slot slot : std::span(buckets_.slots() + run.begin, run.end - run.begin)) {
        if (slot < Buckets::erased && slot != search.resolved.caster) *--out.unsure = slot;
      }
    }
  } else {
    const HitKernels& kernels = kernels_[static_cast<std::size_t>(*search.footprint.kind)];
    const bool fast =
        ascending && search.reach == unlimited && layout_.bounds.contains(search.resolved.pose.origin);
    out = (fast ? kernels.fast : kernels.general)(search, entries_, runs, out);
  }
  if (out.unsure != begin + room)
    out.sure = search.test_exactly({out.unsure, begin + room}, agents, out.sure);
  hits.keep_until(out.sure);
}

void ExactGrid::collect_rows(Search& search, Window window, const AgentStore& agents, HitBuffer& hits,
                             Work& work) const {
  std::array<Run, 256> runs;
  std::size_t run_count = 0;
  std::size_t agent_count = 0;
  std::size_t cell_count = 0;
  const bool ascending = !layout_.wraps() && piles_.empty() && window.rows < runs.size();
  const auto flush = [&] {
    test_runs(search, {runs.data(), run_count}, agent_count, ascending, agents, hits);
    work.agents_tested += agent_count;
    run_count = agent_count = 0;
  };
  const auto push = [&](Run run) {
    runs[run_count++] = run;
    agent_count += run.end - run.begin;
    if (run_count == runs.size()) flush();
  };
  const auto add_run = [&](std::uint32_t first_cell, std::uint32_t cells) {
    Run run{buckets_.start(first_cell), buckets_.start(first_cell + cells)};
    cell_count += cells;
    for (const Pile& pile : piles_from(run.begin)) {
      const auto begin = static_cast<std::uint32_t>(pile.slots.data() - buckets_.slots());
      if (begin >= run.end) break;
      const std::size_t before = hits.size();
      if (!take_whole(search, pile, hits)) continue;
      work.agents_tested += std::max<std::size_t>(hits.size() - before, 1);
      push({run.begin, begin});
      run.begin = begin + static_cast<std::uint32_t>(pile.slots.size());
    }
    push(run);
  };
  for_each_row(search, window, [&](std::uint32_t row, std::uint32_t first, std::uint32_t last) {
    const std::uint32_t row_start = (row & layout_.mask_y) * layout_.columns;
    const std::uint32_t column = first & layout_.mask_x;
    const std::uint32_t cells = std::min(last - first + 1, layout_.columns);
    const std::uint32_t before_wrap = std::min(cells, layout_.columns - column);
    add_run(row_start + column, before_wrap);
    if (before_wrap < cells) add_run(row_start, cells - before_wrap);
  });
  flush();
  work.cells_visited += cell_count;
}

void ExactGrid::collect(Search& search, const AgentStore& agents, HitBuffer& hits, Work& work) const {
  const Window window = window_of(search);
  const std::size_t columns = window.last - window.first + 1;
  if (layout_.wraps() || !piles_.empty() || window.rows > few_rows || worth_narrowing(window)) {
    return collect_rows(search, window, agents, hits, work);
  }
  // Most casts come this way, and spend as long on finding their runs as on testing them.
  std::array<Run, few_rows> runs;
  std::size_t count = 0;
  std::size_t cell = window.bottom * layout_.columns + window.first;
  for (std::uint32_t row = 0; row < window.rows; ++row, cell += layout_.columns) {
    runs[row] = {buckets_.start(cell), buckets_.start(cell + columns)};
    count += runs[row].end - runs[row].begin;
  }
  // A batch moves along the rows, so this is what the casts of its next tile will read.
  for (std::uint32_t row = 0; buckets_.size() >= many_agents && row < window.rows; ++row) {
    const std::size_t ahead = std::min<std::size_t>(runs[row].end + 128, buckets_.size());
    for (const std::uint32_t* array : {entries_.x, entries_.y, entries_.slots}) prefetch(array + ahead);
  }
  work.cells_visited += window.rows * columns;
  work.agents_tested += count;
  test_runs(search, {runs.data(), window.rows}, count, true, agents, hits);
}

void ExactGrid::add_visited(const Search& search, std::vector<Box>& boxes) const {
  const CellSize size = layout_.cell_size();
  const std::size_t first_box = boxes.size();
  for_each_row(search, window_of(search), [&](std::uint32_t row, std::uint32_t first, std::uint32_t last) {
    boxes.push_back({layout_.bounds.min + box_of({first, row}, size).min,
                     layout_.bounds.min + box_of({last, row}, size).max});
  });
  // Once every row of a wrapped table is read, so is all the ground above them.
  if (layout_.mask_y != GridLayout::unwrapped && boxes.size() - first_box == layout_.rows) {
    const double top =
        search.resolved.pose.origin.y + search.footprint.box.max.y + search.margin_for(entries_.max_body);
    boxes.back().max.y = std::max(boxes.back().max.y, std::min(top, layout_.bounds.max.y));
  }
}

}  // namespace hitgrid::detail
