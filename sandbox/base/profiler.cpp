#include "base/profiler.hpp"

#include <algorithm>
#include <cmath>

namespace hitgrid::sandbox {

double FrameTimes::ms_of(std::string_view name) const {
  double sum = 0;
  for (const ZoneTime& zone : zones) sum += zone.name == name ? zone.ms : 0;
  return sum;
}

Profiler::Zone::Zone(Profiler& profiler, std::string_view name) : profiler_(profiler) {
  if (!profiler.in_frame_) return;
  FrameTimes& frame = profiler.current_;
  index_ = frame.zones.size();
  frame.zones.push_back({name, profiler.depth_++, profiler.clock_.ms() - frame.start_ms});
}

Profiler::Zone::~Zone() {
  if (!index_) return;
  ZoneTime& zone = profiler_.current_.zones[*index_];
  zone.ms = profiler_.clock_.ms() - profiler_.current_.start_ms - zone.start_ms;
  --profiler_.depth_;
}

void Profiler::begin_frame() {
  current_ = {.number = current_.number + 1, .start_ms = clock_.ms()};
  in_frame_ = true;
}

void Profiler::end_frame() {
  in_frame_ = false;
  current_.total_ms = clock_.ms() - current_.start_ms;
  frames_.push_back(current_);
  if (frames_.size() > kept_frames) frames_.pop_front();
}

void Profiler::report_gpu(std::int64_t frame, double ms) {
  const auto found = std::find_if(frames_.rbegin(), frames_.rend(),
                                  [&](const FrameTimes& times) { return times.number == frame; });
  if (found != frames_.rend()) found->gpu_ms = ms;
}

double percentile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  const double rank = std::max(1.0, std::ceil(share * static_cast<double>(values.size())));
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(rank) - 1;
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

}  // namespace hitgrid::sandbox
