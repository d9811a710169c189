#include "app/window.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <stdexcept>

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
  const Vec2 wanted = size ? *size : default_size();
  handle_ =
      glfwCreateWindow(static_cast<int>(wanted.x), static_cast<int>(wanted.y), "hitgrid", nullptr, nullptr);
  if (handle_ != nullptr) glfwMakeContextCurrent(handle_);
  if (handle_ == nullptr || gladLoadGL(glfwGetProcAddress) == 0) {
    give_up("this display has no OpenGL 3.3",
            "Update the graphics driver, or install Mesa's software one (libgl1-mesa-dri) and set "
            "LIBGL_ALWAYS_SOFTWARE=1.");
  }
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
