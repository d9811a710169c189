#pragma once

#include <array>
#include <functional>
#include <string>

#include "analysis/cost/tick_timer.hpp"
#include "base/profiler.hpp"

namespace hitgrid::sandbox {

/// The outermost zones of a frame.
inline constexpr std::array<std::string_view, 7> frame_stages{"move", "index", "casts",  "measure",
                                                              "ui",   "draw",  "present"};

using Capture = std::deque<FrameTimes>;

struct Spread {
  double p50 = 0;
  double p95 = 0;
  double p99 = 0;
  double worst = 0;
};

struct ProfileRow {
  std::string_view name;
  std::optional<Spread> ms;  ///< Absent if no frame has it.
};

/// Over the frames from `first_frame` on in which time passed: "frame", "GPU" and each stage.
std::vector<ProfileRow> summarise(const Capture& frames, std::int64_t first_frame = 0);
/// The same for the ticks of one routine.
ProfileRow summarise(std::string_view name, std::span<const TickSample> samples);

/// `frame,zone,depth,start_ms,ms`: each frame whole at depth 0, its zones below, and its GPU time without a
/// start.
std::string profile_as_csv(const Capture& frames);
/// Chrome's trace event format, which Perfetto opens.
std::string profile_as_trace(const Capture& frames);

}  // namespace hitgrid::sandbox
