#include <hitgrid/hits/detail/exact_grid.hpp>
#include <hitgrid/hits/detail/targets.hpp>

namespace hitgrid::detail {
namespace {

// In a box of fewer cells, narrowing each row to the shape takes longer than testing the agents it would
// spare.
constexpr std::uint64_t least_cells_to_narrow = 96;

std::uint32_t clamped_steps(double steps, std::uint32_t last) {
  const double floored = steps > 0 ? steps : 0;
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(floored < last ? floored : last));
}

}  // namespace

// Calls `visit(row, first column, last column)` with numbers that are not yet wrapped, but never with two
// rows that are one in the table.
template <class Visit>
void ExactGrid::for_each_row(const Search& search, const Visit& visit) const {
  const GridLayout& grid = layout_;
  const double margin = search.margin_for(max_body_);
  const double reach = search.reach + 2 * tolerance;
  const Box& shape = search.outline.box;
  const Box box{{std::max(shape.min.x - margin, -reach), std::max(shape.min.y - margin, -reach)},
                {std::min(shape.max.x + margin, reach), std::min(shape.max.y + margin, reach)}};
  const Vec2 origin = search.probe.pose.origin - grid.bounds.min;
  if (box.empty() || !Box{origin + box.min, origin + box.max}.overlaps({{}, grid.bounds.size()})) return;

  const auto column_at = [&](double x) {
    return clamped_steps((origin.x + x) * grid.scale, grid.last.x) >> grid.shift_x;
  };
  const auto row_at = [&](double y) {
    return clamped_steps((origin.y + y) * grid.scale, grid.last.y) >> grid.shift_y;
  };
  const std::uint32_t first = column_at(box.min.x);
  const std::uint32_t last = column_at(box.max.x);
  const std::uint32_t bottom = row_at(box.min.y);
  const std::uint32_t rows = row_at(box.max.y) - bottom + 1;
  if (rows > grid.rows || std::uint64_t{rows} * (last - first + 1) < least_cells_to_narrow) {
    for (std::uint32_t row = bottom; row < bottom + std::min(rows, grid.rows); ++row) visit(row, first, last);
    return;
  }
  const RowClipper clipper(search.outline, search.probe.shape, margin);
  const double height = grid.cell_size().height;
  for (std::uint32_t row = bottom; row < bottom + rows; ++row) {
    const double floor = row * height - origin.y;
    const Interval span = clipper.between(floor - tolerance, floor + height + tolerance);
    const std::uint32_t from = std::max(column_at(span.from), first);
    const std::uint32_t to = std::min(column_at(span.to), last);
    if (from <= to) visit(row, from, to);
  }
}

Sieve ExactGrid::sieve_for(const Search& search) const {
  const Shape& shape = search.probe.shape;
  const Outline& outline = search.outline;
  const double scale = layout_.scale;
  const auto steps = [=](double length) { return static_cast<float>(length * scale); };
  // An agent's steps are rounded down, so on average it stands half a step farther on.
  const Vec2 origin = (search.probe.pose.origin - layout_.bounds.min) * scale - Vec2{0.5, 0.5};
  const auto whole_x = static_cast<std::int32_t>(clamped_steps(origin.x, layout_.last.x));
  const auto whole_y = static_cast<std::int32_t>(clamped_steps(origin.y, layout_.last.y));
  const bool cross = outline.kind == ShapeKind::cross;
  const bool bars = cross || outline.kind == ShapeKind::rect;
  const bool hollow = outline.kind == ShapeKind::ring || outline.kind == ShapeKind::fan;
  // Rounding to steps moves an agent by 0.71 of one at most. The rest is relative to the lengths involved.
  const double error = 1 + scale * (tolerance + Outline::sketch_error * (outline.reach + max_body_));
  Sieve sieve{.kind = outline.kind,
              .origin_x = whole_x,
              .origin_y = whole_y,
              .rest_x = static_cast<float>(origin.x - whole_x),
              .rest_y = static_cast<float>(origin.y - whole_y),
              .forward_x = static_cast<float>(outline.forward.x),
              .forward_y = static_cast<float>(outline.forward.y),
              .edge_x = static_cast<float>(outline.edge.x),
              .edge_y = static_cast<float>(outline.edge.y),
              .radius = bars ? 0 : steps(shape.radius),
              .inner = hollow ? steps(shape.inner) : 0,
              .error = static_cast<float>(error),
              .clip = search.reach < unlimited ? static_cast<float>(search.reach * scale + error) : 0,
              .caster = search.probe.caster};
  if (bars) {
    sieve.middle = cross ? 0 : steps((shape.length - shape.back) / 2);
    sieve.half_length =
        steps(cross ? std::max(shape.length, shape.width / 2) : (shape.length + shape.back) / 2);
    sieve.half_width = steps(cross ? std::min(shape.length, shape.width / 2) : shape.width / 2);
  }
  return sieve;
}

void ExactGrid::test_runs(Search& search, std::span<const Run> runs, std::size_t count,
                          const AgentStore& agents, HitBuffer& hits) const {
  Slot* const room = hits.room(count + max_lanes);
  Slot* const end = room + count + max_lanes;
  Sifted out{room, end};
  if (search.probe.uses_cells()) {
    for (const Run run : runs) {
      for (const Slot slot : std::span(buckets_.slots() + run.begin, run.end - run.begin)) {
        if (slot < Buckets::erased && slot != search.probe.caster) *--out.unsure = slot;
      }
    }
  } else {
    const Entries entries{x_.data(), y_.data(), body_.empty() ? nullptr : body_.data(), buckets_.slots()};
    out = sift(sieve_for(search), entries, runs, out);
  }
  for (const Slot slot : std::span(out.unsure, end)) {
    if (search.hits(agents.position(slot), agents.body(slot))) *out.sure++ = slot;
  }
  hits.keep_until(out.sure);
}

void ExactGrid::collect(Search& search, const AgentStore& agents, HitBuffer& hits, Work& work) const {
  std::array<Run, 64> runs;
  std::size_t run_count = 0;
  std::size_t agent_count = 0;
  std::size_t cell_count = 0;
  const auto add_run = [&](std::uint32_t first_cell, std::uint32_t cells) {
    const Run run{buckets_.start(first_cell), buckets_.start(first_cell + cells)};
    runs[run_count++] = run;
    agent_count += run.end - run.begin;
    cell_count += cells;
  };
  const auto flush = [&] {
    if (agent_count > 0) test_runs(search, {runs.data(), run_count}, agent_count, agents, hits);
    work.agents_tested += agent_count;
    run_count = agent_count = 0;
  };
  for_each_row(search, [&](std::uint32_t row, std::uint32_t first, std::uint32_t last) {
    const std::uint32_t row_start = (row & layout_.mask_y) * layout_.columns;
    const std::uint32_t column = first & layout_.mask_x;
    const std::uint32_t cells = std::min(last - first + 1, layout_.columns);
    const std::uint32_t before_wrap = std::min(cells, layout_.columns - column);
    add_run(row_start + column, before_wrap);
    if (before_wrap < cells) add_run(row_start, cells - before_wrap);
    if (run_count + 2 > runs.size()) flush();
  });
  flush();
  work.cells_visited += cell_count;
}

void ExactGrid::add_visited(const Search& search, std::vector<Box>& boxes) const {
  const CellSize size = layout_.cell_size();
  const std::size_t first_box = boxes.size();
  for_each_row(search, [&](std::uint32_t row, std::uint32_t first, std::uint32_t last) {
    boxes.push_back({layout_.bounds.min + box_of({first, row}, size).min,
                     layout_.bounds.min + box_of({last, row}, size).max});
  });
  // Once every row of a wrapped table is read, so is all the ground above them.
  if (layout_.mask_y != GridLayout::unwrapped && boxes.size() - first_box == layout_.rows) {
    const double top = search.probe.pose.origin.y + search.outline.box.max.y + search.margin_for(max_body_);
    boxes.back().max.y = std::max(boxes.back().max.y, std::min(top, layout_.bounds.max.y));
  }
}

}  // namespace hitgrid::detail
