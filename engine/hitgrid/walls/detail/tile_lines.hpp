#pragma once

#include <algorithm>
#include <bit>
#include <hitgrid/geometry/detail/edge.hpp>
#include <hitgrid/walls/tile_grid.hpp>
#include <string>
#include <utility>

/// Walks over a grid's tiles and faces. Each stops, and returns false, once `visit` has returned false.
namespace hitgrid::detail {

inline void check_tile_line(TileLine rule) {
  if (static_cast<unsigned>(rule) > static_cast<unsigned>(TileLine::floor)) {
    throw InputError("there is no tile line number " + std::to_string(static_cast<int>(rule)));
  }
}

/// True for the rules that test one tile in each step, and know nothing of faces.
constexpr bool is_stepped(TileLine rule) { return rule == TileLine::bresenham || rule == TileLine::floor; }

/// The line to which `exact` or `centres` applies the rule of sight.
inline Edge line_under(TileLine rule, const TileGrid& grid, const Edge& line) {
  if (rule == TileLine::exact) return line;
  return {grid.box_of(grid.tile_at(line.from)).centre(), grid.box_of(grid.tile_at(line.to)).centre()};
}

/// The grid's rows or columns from `first` to `last`. There are none if `first` is the greater.
struct TileRange {
  std::int64_t first;
  std::int64_t last;
};

/// One of a grid's two directions.
struct GridAxis {
  double Vec2::* coordinate;
  double origin;
  double side;
  std::int64_t count;

  static GridAxis x_of(const TileGrid& grid) {
    return {&Vec2::x, grid.origin().x, grid.tile().width, grid.columns()};
  }
  static GridAxis y_of(const TileGrid& grid) {
    return {&Vec2::y, grid.origin().y, grid.tile().height, grid.rows()};
  }

  double start_of(std::int64_t tile) const { return origin + static_cast<double>(tile) * side; }

  /// The tiles that come within the safe distance of an interval.
  TileRange near_to(double low, double high) const {
    // Shifted to be positive, truncation rounds down.
    const auto tile_at = [&](double place) {
      return static_cast<std::int64_t>(
                 std::clamp((place - origin) / side + 1, 0.0, max_tile_grid_side + 1.0)) -
             1;
    };
    return {std::max<std::int64_t>(tile_at(low - safe_distance), 0),
            std::min(tile_at(high + safe_distance), count - 1)};
  }
};

/// A grid's rows or its columns as they lie in memory, with a word to spare after each.
struct TileLines {
  const std::uint64_t* words;
  std::int64_t stride;  ///< In words.

  static TileLines rows_of(const TileGrid& grid) { return {grid.by_row_.words.data(), grid.by_row_.stride}; }
  static TileLines columns_of(const TileGrid& grid) {
    return {grid.by_column_.words.data(), grid.by_column_.stride};
  }
};

/// The tiles that the line passes through or could touch, from its start on.
template <class Visit>
bool for_each_tile_near(const TileGrid& grid, const Edge& line, const Visit& visit) {
  const Vec2 run = line.to - line.from;
  const bool steep = std::abs(run.y) > std::abs(run.x);
  const GridAxis along = steep ? GridAxis::y_of(grid) : GridAxis::x_of(grid);
  const GridAxis across = steep ? GridAxis::x_of(grid) : GridAxis::y_of(grid);
  const double start = line.from.*along.coordinate;
  const double low = std::min(start, line.to.*along.coordinate);
  const double high = std::max(start, line.to.*along.coordinate);
  const double slope = high > low ? run.*across.coordinate / run.*along.coordinate : 0;
  const auto across_at = [&](double place) {
    return line.from.*across.coordinate + (std::clamp(place, low, high) - start) * slope;
  };
  const TileRange strips = along.near_to(low, high);
  for (std::int64_t done = 0; done <= strips.last - strips.first; ++done) {
    const std::int64_t strip = run.*along.coordinate < 0 ? strips.last - done : strips.first + done;
    const double enters = across_at(along.start_of(strip) - safe_distance);
    const double leaves = across_at(along.start_of(strip + 1) + safe_distance);
    const TileRange tiles = across.near_to(std::min(enters, leaves), std::max(enters, leaves));
    for (std::int64_t step = 0; step <= tiles.last - tiles.first; ++step) {
      const std::int64_t tile = run.*across.coordinate < 0 ? tiles.last - step : tiles.first + step;
      if (!visit(steep ? Cell{tile, strip} : Cell{strip, tile})) return false;
    }
  }
  return true;
}

/// The grid's tiles that `bresenham` or `floor` tests.
template <class Visit>
bool for_each_step(const TileGrid& grid, const Edge& line, TileLine rule, const Visit& visit) {
  Cell from = grid.tile_at(line.from);
  Cell to = grid.tile_at(line.to);
  if (rule == TileLine::floor && to.x < from.x) std::swap(from, to);
  const Cell run = to - from;
  const std::int64_t steps = std::max(std::abs(run.x), std::abs(run.y));
  const auto offset = [&](std::int64_t step, std::int64_t whole) {
    const std::int64_t size = step * std::abs(whole);
    if (rule == TileLine::floor) return whole < 0 ? -((size + steps - 1) / steps) : size / steps;
    const std::int64_t rounded = (2 * size + steps - 1) / (2 * steps);  // Halves go towards the start.
    return whole < 0 ? -rounded : rounded;
  };
  // Along the longer axis each step is one tile, so the steps outside the grid can be skipped.
  const bool steep = std::abs(run.y) > std::abs(run.x);
  const std::int64_t start = steep ? from.y : from.x;
  const std::int64_t count = steep ? grid.rows() : grid.columns();
  const std::int64_t entry = (steep ? run.y : run.x) < 0 ? start - (count - 1) : -start;
  for (std::int64_t step = std::max<std::int64_t>(entry, 1); step < std::min(steps, entry + count); ++step) {
    const Cell tile = from + Cell{offset(step, run.x), offset(step, run.y)};
    if (grid.holds(tile) && !visit(tile)) return false;
  }
  return true;
}

/// The faces between solid and open tiles that lie along one axis, joined into long edges. `bits(line,
/// first)` reads the grid that way. With an eye, the faces that are turned away from it are left out.
template <class Bits, class Visit>
bool for_each_face_along(const GridAxis& along, TileRange places, const GridAxis& across, TileRange lines,
                         const std::optional<Vec2>& eye, const Bits& bits, const Visit& visit) {
  constexpr std::int64_t window = 63;  // One bit stays clear, so that every run ends within the word.
  for (std::int64_t first = places.first; first <= places.last; first += window) {
    const std::uint64_t wanted = (std::uint64_t{1} << std::min(places.last - first + 1, window)) - 1;
    std::uint64_t before = bits(lines.first, first);
    for (std::int64_t line = lines.first + 1; line <= lines.last; ++line) {
      const std::uint64_t after = bits(line, first);
      const double level = across.start_of(line);
      const double ahead = eye ? level - (*eye).*across.coordinate : 0;
      const std::uint64_t facing =
          (ahead >= -safe_distance ? after : 0) | (ahead <= safe_distance ? before : 0);
      std::uint64_t faces = (before ^ after) & facing & wanted;
      before = after;
      while (faces != 0) {
        const std::uint64_t past =
            faces + (faces & (~faces + 1));  // The carry runs to the end of the first run.
        Edge edge{{level, level}, {level, level}};
        edge.from.*along.coordinate = along.start_of(first + std::countr_zero(faces));
        edge.to.*along.coordinate = along.start_of(first + std::countr_zero(past));
        if (!visit(edge)) return false;
        faces &= past;
      }
    }
  }
  return true;
}

template <class Visit>
bool for_each_face(const TileGrid& grid, const Box& box, const std::optional<Vec2>& eye, const Visit& visit) {
  const GridAxis x = GridAxis::x_of(grid);
  const GridAxis y = GridAxis::y_of(grid);
  const TileRange columns = x.near_to(box.min.x, box.max.x);
  const TileRange rows = y.near_to(box.min.y, box.max.y);
  if (columns.first > columns.last || rows.first > rows.last) return true;
  // At the grid's rim, the open ground outside it counts as one more row or column.
  const auto with_outside = [](TileRange range, const GridAxis& axis) {
    return TileRange{range.first == 0 ? -1 : range.first,
                     range.last == axis.count - 1 ? axis.count : range.last};
  };
  const auto by_row = [&](std::int64_t row, std::int64_t first) { return grid.row_bits(row, first); };
  const auto by_column = [&](std::int64_t column, std::int64_t first) {
    return grid.column_bits(column, first);
  };
  return for_each_face_along(x, columns, y, with_outside(rows, y), eye, by_row, visit) &&
         for_each_face_along(y, rows, x, with_outside(columns, x), eye, by_column, visit);
}

}  // namespace hitgrid::detail
