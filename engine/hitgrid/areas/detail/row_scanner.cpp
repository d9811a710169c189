#include <hitgrid/areas/detail/row_scanner.hpp>

namespace hitgrid::detail {
namespace {

double centre(std::int64_t number, double side) { return (static_cast<double>(number) + 0.5) * side; }

/// The first row or column whose centre is at or past a coordinate, to within rounding.
std::int64_t first_from(double coordinate, double side) {
  return static_cast<std::int64_t>(std::ceil(coordinate / side - 0.5));
}

/// The first number in [low, high) that passes a test which all later ones pass too, or else `high`.
template <class Test>
std::int64_t first_passing(std::int64_t low, std::int64_t high, Test test) {
  while (low < high) {
    const std::int64_t middle = low + (high - low) / 2;
    if (test(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

}  // namespace

RowScanner::RowScanner(const MapState& map, CellSize cell) : map_(map), cell_(cell) {
  for (const Outline& outline : map.outlines) {
    if (outline.curve()) add_part(outline.bounds(), outline, 0);
    for (std::size_t edge = 0; edge < outline.edge_count(); ++edge) {
      add_part(outline.edge(edge).bounds(), outline, edge);
    }
  }
  std::ranges::sort(parts_, {}, [](const OutlinePart& part) { return part.rows.first_row; });
  for (const OutlinePart& part : parts_) {
    if (occupied_.empty() || part.rows.first_row > occupied_.back().last_row + 1) {
      occupied_.push_back(part.rows);
    }
    occupied_.back().last_row = std::max(occupied_.back().last_row, part.rows.last_row);
  }
}

void RowScanner::add_part(const Box& bounds, const Outline& outline, std::size_t edge) {
  const RowBand rows{first_from(bounds.min.y - safe_distance, cell_.height),
                     first_from(bounds.max.y + safe_distance, cell_.height) - 1};
  if (rows.first_row > rows.last_row) return;
  parts_.push_back({rows, &outline, edge});
  most_runs_ += 2 * static_cast<double>(rows.last_row - rows.first_row + 1);
}

/// A curve, and an edge with its tolerance, are convex: each holds one stretch of a row, if any.
void RowScanner::add_breaks(const OutlinePart& part, double y) {
  const auto add_stretch = [&](double left, double within, double right, auto holds_point) {
    const std::int64_t low = first_from(left - safe_distance, cell_.width);
    const std::int64_t high = first_from(right + safe_distance, cell_.width);
    if (low == high) {
      breaks_.push_back(low);
      return;
    }
    const auto held = [&](std::int64_t column) { return holds_point(Vec2{centre(column, cell_.width), y}); };
    const std::int64_t middle = std::clamp(first_from(within, cell_.width), low, high);
    breaks_.push_back(first_passing(low, middle, held));
    breaks_.push_back(first_passing(middle, high, [&](std::int64_t column) { return !held(column); }));
  };
  if (const auto& curve = part.outline->curve()) {
    const Edge bottom_to_top{curve->farthest({0, -1}), curve->farthest({0, 1})};
    add_stretch(part.outline->bounds().min.x, bottom_to_top.x_at(y), part.outline->bounds().max.x,
                [&](Vec2 point) { return curve->holds(point); });
    return;
  }
  const Edge edge = part.outline->edge(part.edge);
  const double below = edge.x_at(y - safe_distance);
  const double above = edge.from.y == edge.to.y ? edge.to.x : edge.x_at(y + safe_distance);
  add_stretch(std::min(below, above), edge.x_at(y), std::max(below, above),
              [&](Vec2 point) { return edge.touches(point); });
}

/// Away from its ends, an upright edge breaks every row at the same columns.
std::int64_t RowScanner::last_alike(const OutlinePart& part, std::int64_t row) const {
  if (part.outline->curve()) return row;
  const Box box = part.outline->edge(part.edge).bounds();
  if (box.min.x != box.max.x || centre(row, cell_.height) < box.min.y + safe_distance) return row;
  return std::max(row, first_from(box.max.y - safe_distance, cell_.height) - 1);
}

std::int64_t RowScanner::scan(std::int64_t row, std::vector<AreaRun>& runs) {
  for (; next_ < parts_.size() && parts_[next_].rows.first_row <= row; ++next_) {
    active_.push_back(parts_[next_]);
  }
  std::erase_if(active_, [&](const OutlinePart& part) { return part.rows.last_row < row; });

  const double y = centre(row, cell_.height);
  std::int64_t last = next_ < parts_.size() ? parts_[next_].rows.first_row - 1 : INT64_MAX;
  breaks_.clear();
  for (const OutlinePart& part : active_) {
    add_breaks(part, y);
    if (last > row) last = std::min(last, last_alike(part, row));
  }
  std::ranges::sort(breaks_);

  runs.clear();
  for (std::size_t index = 0; index < breaks_.size(); ++index) {
    const std::int64_t column = breaks_[index];
    AreaIndex area = no_area;
    if (index + 1 < breaks_.size()) {
      if (breaks_[index + 1] == column) continue;
      const std::int64_t middle = column + (breaks_[index + 1] - column) / 2;
      area = map_.area_of(map_.index.innermost({centre(middle, cell_.width), y}));
    }
    if (area != (runs.empty() ? no_area : runs.back().area)) runs.push_back({column, area});
  }
  return last;
}

void RowScanner::rewind() {
  next_ = 0;
  active_.clear();
}

bool holds_a_centre(const Area& area, CellSize cell) {
  const MapState alone({area});
  RowScanner scanner(alone, cell);
  std::vector<AreaRun> runs;
  for (const RowBand& band : scanner.occupied()) {
    for (std::int64_t row = band.first_row; row <= band.last_row; ++row) {
      row = scanner.scan(row, runs);
      if (!runs.empty()) return true;
    }
  }
  return false;
}

}  // namespace hitgrid::detail
