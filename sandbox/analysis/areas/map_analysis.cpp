#include "analysis/areas/map_analysis.hpp"

#include <utility>

namespace hitgrid::sandbox {
namespace {

TimedTable build_table(const MapQuestion& question) {
  const Stopwatch watch;
  return {ScanlineTable(question.indexed->map, question.cell.value_or(CellSize{})), watch.ms()};
}

std::vector<AreaFinding> check_map(const MapQuestion& question) {
  return check_areas(question.indexed->map, question.cell);
}

}  // namespace

MapAnalysis::MapAnalysis() : tables_(build_table), findings_(check_map) {}

bool MapAnalysis::update(const std::shared_ptr<const IndexedMap>& indexed, CellSize cell, bool scanline,
                         bool keep_timing) {
  constexpr double reading_interval_ms = 400;
  built_ = tables_.ask({indexed, cell});
  if (!built_) {
    meter_ = {};
  } else if (meter_.readings() < LookupMeter::kept_readings ||
             (keep_timing && since_reading_.ms() > reading_interval_ms)) {
    meter_.take_reading(indexed->map, table());
    since_reading_ = {};
  }
  const bool checked = findings_.ask({indexed, scanline ? std::optional(cell) : std::nullopt});
  return std::exchange(checked_, checked) != checked;
}

const ScanlineTable* MapAnalysis::table() const {
  const TimedTable* built = timed_table().value;
  return built != nullptr ? &built->table : nullptr;
}

std::vector<std::uint8_t> sample_differences(const LookupDifferenceQuestion& question) {
  const auto& [indexed, table, ground, columns, rows] = question;
  std::vector<std::uint8_t> differs;
  differs.reserve(static_cast<std::size_t>(columns) * rows);
  const Vec2 pitch{ground.size().x / columns, ground.size().y / rows};
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Vec2 point = ground.min + Vec2{(column + 0.5) * pitch.x, (row + 0.5) * pitch.y};
      differs.push_back(indexed->map.innermost(point) != table.innermost(point) ? 1 : 0);
    }
  }
  return differs;
}

PointAreas look_up(const AreaMap& map, const ScanlineTable* table, Vec2 point,
                   std::optional<double> elevation) {
  PointAreas areas{.innermost = map.innermost(point, elevation)};
  map.areas_at(point, elevation, areas.all);
  areas.by_table = table != nullptr ? table->innermost(point) : areas.innermost;
  return areas;
}

}  // namespace hitgrid::sandbox
