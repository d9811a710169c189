#pragma once

#include <hitgrid/geometry/vec2.hpp>
#include <optional>
#include <string>

struct GLFWwindow;

namespace hitgrid::sandbox {

/// The window, its OpenGL context and Dear ImGui's. Without a display or OpenGL 3.3, the constructor throws
/// an error that says what to try.
class Window {
 public:
  Window(std::optional<Vec2> size, bool wait_for_display);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  GLFWwindow* handle() const { return handle_; }
  Vec2 size() const;
  /// Pixels to a unit of `size`.
  double pixel_ratio() const;
  /// How large the interface should be drawn on this screen.
  double natural_scale() const;
  void set_title(const std::string& title);

 private:
  GLFWwindow* handle_ = nullptr;
  std::string title_;
};

}  // namespace hitgrid::sandbox
