#include "render/camera.hpp"

#include <algorithm>
#include <hitgrid/geometry/limits.hpp>

namespace hitgrid::sandbox {
namespace {

constexpr double least_zoom = 1e-5;
constexpr double most_zoom = 2e8;  // 1e-6 is then 200 pixels, and a double's last bit at 1e7 under one.

void keep_in_reach(Vec2& centre) {
  constexpr double reach = 4 * max_coordinate;
  centre = {std::clamp(centre.x, -reach, reach), std::clamp(centre.y, -reach, reach)};
}

}  // namespace

Box Camera::visible() const {
  const Vec2 half = viewport.size() * (0.5 / zoom);
  return {centre - half, centre + half};
}

void Camera::fit(const Box& box) {
  if (box.empty()) return;
  centre = box.centre();
  keep_in_reach(centre);
  if (box.size() == Vec2{}) return;
  const double tightest = std::max(box.size().x / viewport.size().x, box.size().y / viewport.size().y);
  zoom = std::clamp(1 / tightest, least_zoom, most_zoom);
}

void Camera::zoom_at(Vec2 screen, double factor) {
  const Vec2 held = to_world(screen);
  zoom = std::clamp(zoom * factor, least_zoom, most_zoom);
  centre = centre + (held - to_world(screen));
  keep_in_reach(centre);
}

void Camera::pan(Vec2 screen_offset) {
  centre = to_world(viewport.centre() - screen_offset);
  keep_in_reach(centre);
}

double Camera::fine_step() const { return std::pow(10.0, std::floor(std::log10(1.5 / zoom))); }

double Camera::rounded(double value) const {
  const double step = fine_step();
  // Dividing by a whole number gives the double nearest to the decimal; multiplying by 0.1 does not.
  const double per_unit = std::round(1 / step);
  return step < 1 ? std::round(value * per_unit) / per_unit : std::round(value / step) * step;
}

}  // namespace hitgrid::sandbox
