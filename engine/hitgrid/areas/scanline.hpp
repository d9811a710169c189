#pragma once

#include <hitgrid/areas/area_map.hpp>
#include <hitgrid/geometry/cell.hpp>

namespace hitgrid {

/// From this column up to the next run's, the innermost area is this one.
struct AreaRun {
  std::int64_t column = 0;
  AreaIndex area = no_area;

  friend constexpr bool operator==(AreaRun, AreaRun) = default;
};

/// Consecutive rows with the same runs.
struct RowBand {
  std::int64_t first_row = 0;
  std::int64_t last_row = 0;

  friend constexpr bool operator==(RowBand, RowBand) = default;
};

/// For each row of cells, only the columns where the innermost area changes. It answers for the centre of a
/// point's cell. Like an AreaMap it never changes, is cheap to copy, and is safe from many threads.
class ScanlineTable {
 public:
  /// Throws InputError for a bad cell size, or a table of more than 16 million rows or runs.
  ScanlineTable(const AreaMap& map, CellSize cell);
  // Declared so that a move copies, and leaves a usable table behind.
  ScanlineTable(const ScanlineTable&) = default;
  ScanlineTable& operator=(const ScanlineTable&) = default;
  ~ScanlineTable() = default;

  /// A position in the map's `areas()`, or `no_area`.
  AreaIndex innermost(Vec2 point) const;

  /// By column. No area lies before the first run, and the last is `no_area`. Any row may be asked for.
  std::vector<AreaRun> runs(std::int64_t row) const;
  /// All rows that have runs, in order.
  std::vector<RowBand> bands() const;

  CellSize cell() const;
  /// The rows that have runs, and all their runs.
  std::size_t row_count() const;
  std::size_t run_count() const;
  std::size_t memory_bytes() const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace hitgrid
