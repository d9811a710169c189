#pragma once

#include <cstdint>
#include <hitgrid/geometry/cell.hpp>
#include <span>
#include <vector>

namespace hitgrid {

/// A stencil spans at most this many cells each way, the caster's cell included.
inline constexpr int max_stencil_side = 1025;
inline constexpr int max_facings = 360;

/// The offsets `first` to `last`, both included, of the row `dy`.
struct CellRun {
  std::int32_t dy = 0;
  std::int32_t first = 0;
  std::int32_t last = 0;

  friend constexpr bool operator==(CellRun, CellRun) = default;
};

/// A stencil in one facing: a set of offsets from the cast's cell.
class CellSet {
 public:
  CellSet() = default;
  /// Order and repeats do not matter. Both throw InputError past the limit of a stencil.
  explicit CellSet(std::span<const Cell> offsets);
  explicit CellSet(std::vector<CellRun> runs);

  bool contains(Cell offset) const;
  bool empty() const { return runs_.empty(); }
  std::size_t size() const { return size_; }
  /// By row, then by column. No two touch.
  std::span<const CellRun> runs() const { return runs_; }
  /// In the order of `runs`.
  std::vector<Cell> cells() const;
  /// The corners of the smallest box around the offsets; (0, 0) when there are none.
  Cell min() const { return min_; }
  Cell max() const { return max_; }
  /// After that many quarter turns from +x towards +y.
  CellSet turned(int quarters) const;

  friend bool operator==(const CellSet&, const CellSet&) = default;

 private:
  std::vector<CellRun> runs_;
  std::size_t size_ = 0;
  Cell min_;
  Cell max_;
};

struct Drawing {
  double facing = 90;
  CellSet cells{};

  friend bool operator==(const Drawing&, const Drawing&) = default;
};

/// A set of cell offsets for each of several facings.
class Stencil {
 public:
  /// Hits nothing.
  Stencil();
  /// A designer's stencil: each drawing also fills those of its quarter turns that have no drawing; where
  /// several could, the nearest does. Both throw InputError for two drawings of one facing, or too many.
  static Stencil authored(std::span<const Drawing> drawings);
  /// Exactly these facings, as baking gives them.
  static Stencil of_facings(std::vector<Drawing> drawings);

  /// The cells of the nearest facing; a tie goes to the greater angle.
  const CellSet& at(double facing) const;
  /// By angle, each in [0, 360).
  std::span<const Drawing> facings() const { return facings_; }

  friend bool operator==(const Stencil&, const Stencil&) = default;

 private:
  std::vector<Drawing> facings_;
  bool evenly_spaced_ = true;
};

}  // namespace hitgrid
