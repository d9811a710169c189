#pragma once

#include "app/input_queue.hpp"
#include "app/options.hpp"
#include "app/window.hpp"
#include "panels/shell/shell.hpp"
#include "render/gpu_timer.hpp"
#include "render/renderer.hpp"

namespace hitgrid::sandbox {

/// Opens the window and runs frames: input, edits, steps, panels, drawing.
class MainLoop {
 public:
  MainLoop(Ui& ui, Shell& shell, const Options& options);

  /// Until the user quits, or `--frames` have run. Then it writes the files that the options ask for.
  void run();

 private:
  void wait_for_next_frame();
  void frame(bool last);
  void start_interface();
  void simulate();
  Picture read_window() const;
  bool worth_drawing();
  void draw(bool last);
  void record_timings();

  Ui& ui_;
  Shell& shell_;
  Requests& requests_ = shell_.requests();
  const Options& options_;
  Window window_;
  InputQueue input_;
  Renderer renderer_;
  GpuTimer gpu_timer_;
  Stopwatch since_frame_;
  int frames_until_rest_ = 0;
  std::int64_t frames_since_input_ = 0;
  /// Software OpenGL is most of a window test's time, so HITGRID_DRAW_EVERY can leave frames undrawn. The
  /// first of each scene and tab is always drawn.
  std::int64_t draw_every_ = 1;
  std::pair<std::uint64_t, std::string> last_view_;
  std::string timings_ = "frame,total_ms,move_ms,index_ms,casts_ms,draw_ms,ui_ms\n";
  Picture screenshot_;
};

}  // namespace hitgrid::sandbox
