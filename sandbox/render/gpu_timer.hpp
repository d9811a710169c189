#pragma once

#include <array>

#include "base/profiler.hpp"

namespace hitgrid::sandbox {

/// Times each frame's drawing on the GPU. It never waits: results are collected when they are ready.
class GpuTimer {
 public:
  GpuTimer();
  GpuTimer(const GpuTimer&) = delete;
  GpuTimer& operator=(const GpuTimer&) = delete;
  ~GpuTimer();

  /// Also hands finished results to the profiler.
  void begin(Profiler& profiler);
  void end();

 private:
  struct Query {
    unsigned name = 0;
    std::optional<std::int64_t> frame;
  };

  std::array<Query, 6> queries_;
  bool running_ = false;
};

}  // namespace hitgrid::sandbox
