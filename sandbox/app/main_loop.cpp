#include "app/main_loop.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glad/gl.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cstdlib>
#include <thread>
#include <utility>

#include "app/memory_reserve.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/theme.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

// Layouts take a few frames to settle after an input.
constexpr int settling_frames = 4;
// Asleep, it still wakes this often to see whether a file has changed or a message has expired.
constexpr double idle_seconds = 1;
// Where the driver ignores the wish to wait for the display.
constexpr double shortest_frame_ms = 1000.0 / steps_per_second - 1;

}  // namespace

MainLoop::MainLoop(Ui& ui, Shell& shell, const Options& options)
    : ui_(ui),
      shell_(shell),
      options_(options),
      window_(options.size, !options.frames),
      input_(window_.handle()) {
  if (const char* every = std::getenv("HITGRID_DRAW_EVERY"))
    draw_every_ = std::max(1L, std::strtol(every, nullptr, 10));
}

void MainLoop::wait_for_next_frame() {
  const bool catching_up = !input_.empty() || (draw_every_ > 1 && frames_since_input_ < 2);
  glfwPollEvents();
  const bool minimised = glfwGetWindowAttrib(window_.handle(), GLFW_ICONIFIED) == GLFW_TRUE;
  if (ui_.playback.playing || requests_.awake || !input_.empty() || !ui_.keys.held.empty() ||
      glyphs_pending() || !ui_.meter.up_to_date(ui_.world)) {
    frames_until_rest_ = settling_frames;
  }
  if (frames_until_rest_ == 0 || minimised) {
    glfwWaitEventsTimeout(ImGui::GetIO().WantTextInput ? 0.4 : idle_seconds);
    if (!input_.empty()) frames_until_rest_ = settling_frames;
    return;
  }
  --frames_until_rest_;
  if (catching_up) return;
  std::this_thread::sleep_for(
      std::chrono::duration<double, std::milli>(shortest_frame_ms - since_frame_.ms()));
  glfwPollEvents();
}

void MainLoop::start_interface() {
  const Profiler::Zone zone(ui_.profiler, "ui");
  const Vec2 size = window_.size();
  const double fitting =
      std::floor(20 * std::min(size.x / Shell::least_size.x, size.y / Shell::least_size.y)) / 20;
  const double chosen = options_.scale.value_or(ui_.settings.ui_scale);
  const bool new_fonts = update_theme(chosen > 0 ? chosen : std::clamp(fitting, 0.7, window_.natural_scale()),
                                      window_.pixel_ratio());
  ImGui_ImplOpenGL3_NewFrame();
  if (new_fonts) upload_fonts();
  frames_since_input_ = input_.empty() ? frames_since_input_ + 1 : 0;
  input_.feed(ui_.keys);
  ImGui::NewFrame();
  for (const std::string& path : input_.take_dropped()) ui_.later([this, path] { shell_.open_file(path); });
  if (glfwWindowShouldClose(window_.handle()) == GLFW_TRUE) {
    glfwSetWindowShouldClose(window_.handle(), GLFW_FALSE);
    ui_.replace_scene([this] { requests_.quitting = true; });
  }
}

void MainLoop::simulate() {
  const double seconds = std::min(std::exchange(since_frame_, {}).ms() / 1000, 0.1);
  shell_.apply_requests();
  requests_.awake = false;
  const std::int64_t step = ui_.frame().step;
  const bool stepped = ui_.attempt([&] {
    if (!options_.frames) {
      ui_.playback.advance(ui_.world, seconds, ui_.input);
    } else if (ui_.playback.playing) {
      ui_.playback.step(ui_.world, ui_.input);
    }
  });
  if (!stepped && options_.frames) throw InputError(ui_.message()->text);
  if (!stepped) ui_.reload_world(step);
  const Profiler::Zone zone(ui_.profiler, "measure");
  ui_.attempt([&] { ui_.meter.update(ui_.world); });
}

Picture MainLoop::read_window() const {
  const Vec2 pixels = window_.size() * window_.pixel_ratio();
  return Renderer::read_back(static_cast<int>(std::lround(pixels.x)),
                             static_cast<int>(std::lround(pixels.y)));
}

bool MainLoop::worth_drawing() {
  const std::pair view{requests_.scenes_opened, ui_.workspace};
  return std::exchange(last_view_, view) != view || ui_.profiler.frame_number() % draw_every_ == 0 ||
         frames_until_rest_ == 0 || options_.frames || shell_.sharing().taking_picture();
}

void MainLoop::draw(bool last) {
  {
    const Profiler::Zone zone(ui_.profiler, "draw");
    const Sketch* sketch = nullptr;
    {
      const Profiler::Zone listing(ui_.profiler, "sketch");
      sketch = &shell_.sketch();
      ImGui::Render();
    }
    if (!last && !worth_drawing()) return;
    const Profiler::Zone submitting(ui_.profiler, "submit");
    gpu_timer_.begin(ui_.profiler);
    renderer_.draw(*sketch, window_.size(), window_.pixel_ratio());
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    gpu_timer_.end();
  }
  if (last && !options_.screenshot.empty()) screenshot_ = read_window();
  if (shell_.sharing().taking_picture()) {
    shell_.sharing().take_frame(ui_, read_window(), window_.pixel_ratio());
    return;
  }
  const Profiler::Zone zone(ui_.profiler, "present");
  glfwSwapBuffers(window_.handle());
  if (!options_.frames && !report::enabled()) return;
  // Runs that nobody watches must not pass over a fault.
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    throw std::runtime_error(
        fmt::format("OpenGL reported error 0x{:04X} in frame {}", error, ui_.profiler.frame_number()));
  }
}

void MainLoop::record_timings() {
  const FrameTimes& times = ui_.profiler.frames().back();
  timings_ += fmt::format("{},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f}\n", times.number, times.total_ms,
                          times.ms_of("move"), times.ms_of("index"), times.ms_of("casts"),
                          times.ms_of("draw") + times.ms_of("present"), times.ms_of("ui"));
}

void MainLoop::frame(bool last) {
  keep_memory_reserve();
  ui_.profiler.begin_frame();
  start_interface();
  simulate();
  {
    const Profiler::Zone zone(ui_.profiler, "ui");
    shell_.show();
  }
  draw(last || requests_.quitting);
  ui_.profiler.end_frame();
  if (!options_.timings.empty()) record_timings();

  const std::string& path = ui_.document.path();
  window_.set_title(fmt::format("{}{} - hitgrid", ui_.document.unsaved() ? "* " : "",
                                path.empty() ? ui_.scene().name : file_name(path)));
  report::fact("marks", std::to_string(input_.marks()));
  report::fact("settled", frames_since_input_ >= 2 ? "yes" : "no");
  report::fact("resting", frames_until_rest_ == 0 ? "yes" : "no");
  report::fact("flying", requests_.destination ? "yes" : "no");
  report::fact("frame", std::to_string(ui_.profiler.frame_number()));
  report::publish();
}

void MainLoop::run() {
  if (options_.frames) {
    // Where the mouse happens to lie must not show in the picture.
    glfwSetCursorPosCallback(window_.handle(), nullptr);
    glfwSetCursorEnterCallback(window_.handle(), nullptr);
    // Frames without a step, for the layout and the fonts to settle: even the first one counted is then
    // whole.
    for (int settling = 0; settling < 2; ++settling) {
      glfwPollEvents();
      start_interface();
      shell_.show();
      shell_.sketch();
      ImGui::EndFrame();
    }
    report::publish();
  }
  frames_until_rest_ = settling_frames;
  for (std::int64_t done = 0; !requests_.quitting && done != options_.frames; ++done) {
    if (options_.frames) glfwPollEvents();
    if (!options_.frames) wait_for_next_frame();
    frame(done + 1 == options_.frames);
  }
  if (!options_.screenshot.empty()) write_png(options_.screenshot, screenshot_);
  if (!options_.timings.empty()) io::write_atomically(options_.timings, timings_);
}

}  // namespace hitgrid::sandbox
