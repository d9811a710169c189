#pragma once

#include <array>
#include <cstdint>

#include "render/sketch.hpp"

namespace hitgrid::sandbox {

/// Draws sketches with OpenGL 3.3 core. It needs the context to be current for as long as it lives.
class Renderer {
 public:
  Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// Clears the window, then draws within the sketch's viewport. `pixel_ratio` is pixels to a unit of the
  /// window.
  void draw(const Sketch& sketch, Vec2 window, double pixel_ratio);

  /// What has been drawn and not yet shown.
  static Picture read_back(int width, int height);

 private:
  struct Texture {
    std::weak_ptr<const Picture> picture;
    unsigned name = 0;
  };

  void bind_picture(const std::shared_ptr<const Picture>& picture);

  std::array<unsigned, 3> programs_{};  ///< In the order of the kinds of batch.
  unsigned vertex_array_ = 0;
  unsigned buffer_ = 0;
  std::vector<Texture> textures_;
};

}  // namespace hitgrid::sandbox
