#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <vector>

namespace hitgrid::sandbox {

class Stopwatch {
 public:
  double ms() const { return std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

struct ZoneTime {
  std::string_view name;  ///< A literal.
  int depth = 0;
  double start_ms = 0;  ///< From the start of the frame.
  double ms = 0;
};

struct FrameTimes {
  std::int64_t number = 0;
  double start_ms = 0;  ///< From the start of the program.
  double total_ms = 0;
  int steps = 0;                 ///< Of the simulation; 0 while paused.
  std::optional<double> gpu_ms;  ///< Arrives some frames late.
  std::vector<ZoneTime> zones;   ///< In the order in which they began.

  /// The sum of the zones of that name.
  double ms_of(std::string_view name) const;
};

/// Nested timings of the most recent frames. The outermost zones are the stages: move, index, casts, measure,
/// ui, draw and present.
class Profiler {
 public:
  static constexpr std::size_t kept_frames = 600;

  /// Times its own scope. Outside a frame it records nothing.
  class Zone {
   public:
    Zone(Profiler& profiler, std::string_view name);
    Zone(const Zone&) = delete;
    Zone& operator=(const Zone&) = delete;
    ~Zone();

    double ms() const { return watch_.ms(); }

   private:
    Profiler& profiler_;
    std::optional<std::size_t> index_;
    Stopwatch watch_;
  };

  void begin_frame();
  void count_step() { ++current_.steps; }
  void end_frame();
  void report_gpu(std::int64_t frame, double ms);

  /// The number of the frame in progress.
  std::int64_t frame_number() const { return current_.number; }
  /// Oldest first.
  const std::deque<FrameTimes>& frames() const { return frames_; }

 private:
  Stopwatch clock_;
  FrameTimes current_;
  bool in_frame_ = false;
  int depth_ = 0;
  std::deque<FrameTimes> frames_;
};

/// The value that this share (0 to 1) of the values do not exceed; 0 for none.
double percentile(std::vector<double> values, double share);

}  // namespace hitgrid::sandbox
