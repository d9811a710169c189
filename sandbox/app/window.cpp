#include "app/window.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <stdexcept>

#include "base/platform.hpp"

namespace hitgrid::sandbox {
namespace {

[[noreturn]] void give_up(const std::string& what, const std::string& advice) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message =
      what + (cause != nullptr ? std::string(" (") + cause + ")" : "") + ". " + advice;
  glfwTerminate();
  throw std::runtime_error(message);
}

Vec2 default_size() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode == nullptr) return {1280, 720};
  const auto side = [](int screen, double usual) {
    return std::max(std::min<double>(screen, usual), std::floor(screen * 0.8));
  };
  return {side(mode->width, 1280), side(mode->height, 720)};
}

// Windows has just multiplied the size by the monitor's scale, and would put a large window partly off the
// screen.
void show_centred(GLFWwindow* window, int width, int height) {
  glfwSetWindowSize(window, width, height);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    int left = 0, top = 0, room_x = 0, room_y = 0, title = 0;
    glfwGetMonitorWorkarea(monitor, &left, &top, &room_x, &room_y);
    glfwGetWindowFrameSize(window, nullptr, &title, nullptr, nullptr);
    glfwSetWindowPos(window, left + std::max(0, (room_x - width) / 2),
                     top + std::max(title, (room_y - height) / 2));
  }
  glfwShowWindow(window);
}

}  // namespace

Window::Window(std::optional<Vec2> size, bool wait_for_display) {
  if (glfwInit() == GLFW_FALSE) {
    give_up(
        "no display could be opened",
        "Run it on a desktop, over `ssh -X`, or without a screen as `xvfb-run hitgrid-sandbox --frames 60 "
        "--screenshot out.png`. The `hitgrid` command needs no display.");
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  if (platform::is_windows) {
    glfwWindowHint(GLFW_SCALE_TO_MONITOR,
                   GLFW_TRUE);  // It keeps its real size when dragged to a denser monitor.
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  }
  const Vec2 wanted = size ? *size : default_size();
  handle_ =
      glfwCreateWindow(static_cast<int>(wanted.x), static_cast<int>(wanted.y), "hitgrid", nullptr, nullptr);
  if (handle_ != nullptr) glfwMakeContextCurrent(handle_);
  if (handle_ == nullptr || gladLoadGL(glfwGetProcAddress) == 0) {
    give_up("this display has no OpenGL 3.3",
            platform::is_windows
                ? "Update the graphics driver, or put Mesa's opengl32.dll beside the program."
                : "Update the graphics driver, or install Mesa's software one (libgl1-mesa-dri) and set "
                  "LIBGL_ALWAYS_SOFTWARE=1.");
  }
  if (platform::is_windows) show_centred(handle_, static_cast<int>(wanted.x), static_cast<int>(wanted.y));
  glfwSetWindowSizeLimits(handle_, 320, 240, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSwapInterval(wait_for_display ? 1 : 0);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(handle_, false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

Vec2 Window::size() const {
  int width = 0;
  int height = 0;
  glfwGetWindowSize(handle_, &width, &height);
  return {static_cast<double>(width), static_cast<double>(height)};
}

double Window::pixel_ratio() const {
  int width = 0;
  glfwGetFramebufferSize(handle_, &width, nullptr);
  return width > 0 && size().x > 0 ? width / size().x : 1;
}

double Window::natural_scale() const {
  float content = 1;
  glfwGetWindowContentScale(handle_, &content, nullptr);
  // Many X servers report no density at all, so a very large window counts as a dense screen.
  const Vec2 window = size();
  const double by_size = std::floor(2 * std::min(window.x / 1700, window.y / 950)) / 2;
  return std::max({1.0, std::round(4 * content / pixel_ratio()) / 4, by_size});
}

void Window::set_title(const std::string& title) {
  if (title != title_) glfwSetWindowTitle(handle_, (title_ = title).c_str());
}

}  // namespace hitgrid::sandbox
