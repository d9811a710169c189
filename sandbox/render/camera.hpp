#pragma once

#include <hitgrid/geometry/vec2.hpp>
#include "io/text/map_name.hpp"
#include "render/floor_filter.hpp"

namespace hitgrid::sandbox {

/// Maps the world onto a part of the window, in doubles, so that 1e-6 is steady at any coordinate.
struct Camera {
  Box viewport{{0, 0}, {1, 1}};  ///< In the window's units, y downwards.
  Vec2 centre;
  double zoom = 1;  ///< Window units for one of the world's.
  bool y_down = false;
  FloorFilter floor{};
  io::MapName map{};  ///< What is on other maps is not drawn. Blank shows them all.

  Vec2 to_screen(Vec2 world) const {
    const Vec2 offset = (world - centre) * zoom;
    return viewport.centre() + Vec2{offset.x, y_down ? offset.y : -offset.y};
  }
  Vec2 to_world(Vec2 screen) const {
    const Vec2 offset = (screen - viewport.centre()) * (1 / zoom);
    return centre + Vec2{offset.x, y_down ? offset.y : -offset.y};
  }

  /// The ground in view.
  Box visible() const;
  /// Shows all of the box.
  void fit(const Box& box);
  /// Keeps the point under `screen` where it is.
  void zoom_at(Vec2 screen, double factor);
  void pan(Vec2 screen_offset);

  /// The largest power of ten that is no more than a pixel.
  double fine_step() const;
  /// Rounded to that, so that dragging gives numbers a person would type.
  double rounded(double value) const;
  Vec2 rounded(Vec2 point) const { return {rounded(point.x), rounded(point.y)}; }

  friend bool operator==(const Camera&, const Camera&) = default;
};

}  // namespace hitgrid::sandbox
