#include "simulation/movement/trail_log.hpp"

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

std::size_t bytes_of(const std::vector<TrailLog::Entry>& entries) {
  constexpr std::size_t node_bytes = 64;
  return node_bytes + entries.size() * sizeof(TrailLog::Entry);
}

}  // namespace

bool TrailLog::wants(std::int64_t step, std::size_t lanes) {
  constexpr std::size_t lanes_a_step = 2000;
  return step % static_cast<std::int64_t>(1 + lanes / lanes_a_step) == 0;
}

void TrailLog::record(std::int64_t step, std::vector<Entry> entries) {
  if (const auto old = steps_.find(step); old != steps_.end()) erase(old);
  bytes_ += bytes_of(entries);
  steps_.emplace(step, std::move(entries));
  while (bytes_ > memory_limit && steps_.size() > 1) {
    const auto newest = std::prev(steps_.end());
    erase(newest->first - step > step - steps_.begin()->first ? newest : steps_.begin());
  }
}

void TrailLog::erase(Steps::iterator step) {
  bytes_ -= bytes_of(step->second);
  steps_.erase(step);
}

std::vector<TrailPoint> TrailLog::trail(Slot slot, Slot lane, std::int64_t first, std::int64_t end) const {
  std::vector<TrailPoint> points;
  for (auto step = steps_.lower_bound(first); step != steps_.end() && step->first < end; ++step) {
    if (lane < step->second.size() && step->second[lane].slot == slot) {
      points.push_back({step->first, step->second[lane].at});
    } else {
      points.clear();
    }
  }
  return points;
}

}  // namespace hitgrid::sandbox
