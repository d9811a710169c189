#pragma once

#include <hitgrid/areas/check.hpp>

#include "analysis/areas/lookup_meter.hpp"
#include "base/background.hpp"
#include "base/profiler.hpp"
#include "simulation/areas/indexed_map.hpp"

namespace hitgrid::sandbox {

struct MapQuestion {
  std::shared_ptr<const IndexedMap> indexed;
  std::optional<CellSize> cell;

  friend bool operator==(const MapQuestion&, const MapQuestion&) = default;
};

/// A result of the map as it is now. It has no value while busy, or after an error.
template <class Value>
struct MapResult {
  const Value* value = nullptr;
  bool busy = false;
  std::string_view error;
};

/// A map's scanline table, the checker's findings and the cost of lookups. The first two are worked out in
/// the background, since a large map can take seconds.
class MapAnalysis {
 public:
  MapAnalysis();

  /// Call in each frame. With `scanline`, the checker looks at the table too. True if the findings have
  /// changed.
  bool update(const std::shared_ptr<const IndexedMap>& indexed, CellSize cell, bool scanline,
              bool keep_timing);
  /// True until all results are there and the timings have settled.
  bool busy() const { return !checked_ || meter_.readings() < LookupMeter::kept_readings; }

  MapResult<TimedTable> timed_table() const { return result_of(tables_, built_); }
  /// Null until it is built.
  const ScanlineTable* table() const;
  MapResult<std::vector<AreaFinding>> findings() const { return result_of(findings_, checked_); }
  const LookupMeter& meter() const { return meter_; }

 private:
  template <class Value>
  static MapResult<Value> result_of(const LatestAnswer<MapQuestion, Value>& work, bool done) {
    return {done && work.answer() ? &*work.answer() : nullptr, !done, work.error()};
  }

  LatestAnswer<MapQuestion, TimedTable> tables_;
  LatestAnswer<MapQuestion, std::vector<AreaFinding>> findings_;
  bool built_ = false;
  bool checked_ = false;
  LookupMeter meter_;
  Stopwatch since_reading_;
};

/// Where on some ground `exact` and `scanline` give different areas.
struct LookupDifferenceQuestion {
  std::shared_ptr<const IndexedMap> indexed;
  ScanlineTable table;
  Box ground;
  int columns = 0;
  int rows = 0;

  friend bool operator==(const LookupDifferenceQuestion& a, const LookupDifferenceQuestion& b) {
    return a.indexed == b.indexed && a.table.cell() == b.table.cell() && a.ground == b.ground &&
           a.columns == b.columns && a.rows == b.rows;
  }
};

/// Row by row from `ground.min`, 1 for each sample at which the two differ.
std::vector<std::uint8_t> sample_differences(const LookupDifferenceQuestion& question);

/// The areas that hold a point, and what the table, if there is one, gives in place of the innermost.
struct PointAreas {
  std::vector<AreaIndex> all;  ///< The innermost first.
  AreaIndex innermost = no_area;
  AreaIndex by_table = no_area;
};

PointAreas look_up(const AreaMap& map, const ScanlineTable* table, Vec2 point,
                   std::optional<double> elevation = {});

}  // namespace hitgrid::sandbox
