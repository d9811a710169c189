#pragma once

#include <hitgrid/areas/scanline.hpp>
#include <hitgrid/geometry/random.hpp>

namespace hitgrid::sandbox {

struct TimedTable {
  ScanlineTable table;
  double build_ms = 0;
};

/// Times `exact` and `scanline` on the same random points of a map's box, and counts where they differ.
class LookupMeter {
 public:
  static constexpr std::size_t kept_readings = 15;

  /// Without a table, only `exact` is timed.
  void take_reading(const AreaMap& map, const ScanlineTable* table);

  std::size_t readings() const { return exact_ns_.size(); }
  /// For one lookup: the median of the last readings.
  double exact_ns() const;
  double scanline_ns() const;
  /// Of all points so far.
  double differing_share() const;

 private:
  Random random_{1};
  std::vector<double> exact_ns_;
  std::vector<double> scanline_ns_;
  std::size_t compared_ = 0;
  std::size_t differing_ = 0;
};

}  // namespace hitgrid::sandbox
