#include "render/gpu_timer.hpp"

#include <glad/gl.h>

namespace hitgrid::sandbox {

GpuTimer::GpuTimer() {
  for (Query& query : queries_) glGenQueries(1, &query.name);
}

GpuTimer::~GpuTimer() {
  for (Query& query : queries_) glDeleteQueries(1, &query.name);
}

void GpuTimer::begin(Profiler& profiler) {
  constexpr double longest_believable_ms = 10'000;  // Some drivers answer their first query with a timestamp.
  Query* unused = nullptr;
  for (Query& query : queries_) {
    GLint ready = 0;
    if (query.frame) glGetQueryObjectiv(query.name, GL_QUERY_RESULT_AVAILABLE, &ready);
    if (ready != 0) {
      GLuint64 nanoseconds = 0;
      glGetQueryObjectui64v(query.name, GL_QUERY_RESULT, &nanoseconds);
      const double ms = static_cast<double>(nanoseconds) / 1e6;
      if (ms < longest_believable_ms) profiler.report_gpu(*query.frame, ms);
      query.frame.reset();
    }
    if (!query.frame) unused = &query;
  }
  running_ = unused != nullptr;
  if (!running_) return;
  unused->frame = profiler.frame_number();
  glBeginQuery(GL_TIME_ELAPSED, unused->name);
}

void GpuTimer::end() {
  if (running_) glEndQuery(GL_TIME_ELAPSED);
  running_ = false;
}

}  // namespace hitgrid::sandbox
