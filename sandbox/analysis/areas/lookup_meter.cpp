#include "analysis/areas/lookup_meter.hpp"

#include "base/profiler.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t points_a_reading = 4096;

template <class Lookup>
std::vector<AreaIndex> time_lookups(const Lookup& lookup, const std::vector<Vec2>& points,
                                    std::vector<double>& readings) {
  std::vector<AreaIndex> answers(points.size());
  const Stopwatch watch;
  for (std::size_t index = 0; index < points.size(); ++index)
    answers[index] = lookup.innermost(points[index]);
  readings.push_back(watch.ms() * 1e6 / static_cast<double>(points.size()));
  if (readings.size() > LookupMeter::kept_readings) readings.erase(readings.begin());
  return answers;
}

}  // namespace

void LookupMeter::take_reading(const AreaMap& map, const ScanlineTable* table) {
  const Box box = map.areas().empty() ? Box{{}, {}} : map.bounds();
  std::vector<Vec2> points(points_a_reading);
  for (Vec2& point : points) point = random_.inside(box);
  const std::vector<AreaIndex> exact = time_lookups(map, points, exact_ns_);
  if (table == nullptr) return;
  const std::vector<AreaIndex> tabled = time_lookups(*table, points, scanline_ns_);
  compared_ += points.size();
  for (std::size_t index = 0; index < points.size(); ++index)
    differing_ += exact[index] != tabled[index] ? 1 : 0;
}

double LookupMeter::exact_ns() const { return percentile(exact_ns_, 0.5); }
double LookupMeter::scanline_ns() const { return percentile(scanline_ns_, 0.5); }

double LookupMeter::differing_share() const {
  return compared_ == 0 ? 0 : static_cast<double>(differing_) / static_cast<double>(compared_);
}

}  // namespace hitgrid::sandbox
