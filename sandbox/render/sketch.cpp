#include "render/sketch.hpp"

#include <algorithm>

namespace hitgrid::sandbox {
namespace {

constexpr double largest_mark = 24;
constexpr Vec2 solid{0, 1};

Box overlap(const Box& a, const Box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

}  // namespace

void Sketch::begin(const Camera& camera, double scale) {
  camera_ = camera;
  scale_ = scale;
  kept_ = camera.viewport.grown(largest_mark * scale);
  vertices_.clear();
  batches_.clear();
  labels_.clear();
  clear_.clear();
  legend_.clear();
}

void Sketch::continue_batch(Batch::Kind kind) {
  if (batches_.empty() || batches_.back().kind != kind) batches_.push_back({kind, vertices_.size()});
}

void Sketch::add(Vec2 screen, Vec2 detail, Colour colour) {
  vertices_.push_back({static_cast<float>(screen.x), static_cast<float>(screen.y),
                       static_cast<float>(detail.x), static_cast<float>(detail.y), colour});
}

void Sketch::screen_line(Vec2 from, Vec2 to, Colour colour, double width) {
  if (!clip_segment(from, to, kept_) || from == to) return;
  const double half = width * scale_ / 2;
  const double reach = half + 0.5;
  const Vec2 side = left_of(to - from) * (reach / distance(from, to));
  continue_batch(Batch::Kind::shapes);
  for (const auto& [end, way] :
       {std::pair{from, 1.0}, {from, -1.0}, {to, 1.0}, {to, 1.0}, {from, -1.0}, {to, -1.0}}) {
    add(end + side * way, {reach * way, half}, colour);
  }
}

void Sketch::line(Vec2 from, Vec2 to, Colour colour, double width) {
  screen_line(camera_.to_screen(from), camera_.to_screen(to), colour, width);
}

void Sketch::dashes(Vec2 from, Vec2 to, Colour colour, double width) {
  from = camera_.to_screen(from);
  to = camera_.to_screen(to);
  if (!clip_segment(from, to, kept_)) return;
  const int count = static_cast<int>(std::ceil(distance(from, to) / (9 * scale_)));
  for (int dash = 0; dash < count; ++dash) {
    screen_line(from + (to - from) * (1.0 * dash / count), from + (to - from) * ((dash + 0.55) / count),
                colour, width);
  }
}

void Sketch::arrow(Vec2 from, Vec2 to, Colour colour, double width) {
  if (from == to) return;
  const Vec2 head = (to - from) * std::min(0.5, span(5 + 2 * width) / distance(from, to));
  line(from, to - head, colour, width);
  triangles(Loop{to, to - head + left_of(head) * 0.5, to - head - left_of(head) * 0.5}, colour);
}

void Sketch::outline(std::span<const Vec2> loop, Colour colour, double width) {
  if (loop.empty()) return;
  Vec2 from = camera_.to_screen(loop.back());
  for (std::size_t index = 0; index < loop.size(); ++index) {
    const Vec2 to = camera_.to_screen(loop[index]);
    // Edges shorter than a pixel join the next.
    if (index + 1 < loop.size() && dot(to - from, to - from) < 1) continue;
    screen_line(from, to, colour, width);
    from = to;
  }
}

void Sketch::fill(std::span<const Loop> loops, Colour colour) {
  std::vector<Loop> on_screen;
  for (Loop loop : loops) {
    for (Vec2& point : loop) point = camera_.to_screen(point);
    on_screen.push_back(clip_loop(std::move(loop), kept_));
  }
  continue_batch(Batch::Kind::shapes);
  for (const Vec2 corner : triangulate(on_screen)) add(corner, solid, colour);
}

void Sketch::fill(const Box& box, Colour colour) {
  const Box seen = overlap(box, camera_.visible());
  if (seen.empty()) return;
  const Loop corners = corners_of(seen);
  continue_batch(Batch::Kind::shapes);
  for (const int corner : {0, 1, 2, 0, 2, 3}) add(camera_.to_screen(corners[corner]), solid, colour);
}

void Sketch::triangles(std::span<const Vec2> corners, Colour colour) {
  // Floats are exact enough for this far around the window.
  const Box safe = kept_.grown(4000);
  continue_batch(Batch::Kind::shapes);
  for (std::size_t first = 0; first + 2 < corners.size(); first += 3) {
    const Vec2 a = camera_.to_screen(corners[first]);
    const Vec2 b = camera_.to_screen(corners[first + 1]);
    const Vec2 c = camera_.to_screen(corners[first + 2]);
    Box around;
    for (const Vec2 corner : {a, b, c}) around.include(corner);
    if (!around.overlaps(kept_)) continue;
    if (safe.contains(around.min) && safe.contains(around.max)) {
      for (const Vec2 corner : {a, b, c}) add(corner, solid, colour);
      continue;
    }
    const Loop part = clip_loop({a, b, c}, kept_);
    for (std::size_t last = 2; last < part.size(); ++last) {
      for (const Vec2 corner : {part[0], part[last - 1], part[last]}) add(corner, solid, colour);
    }
  }
}

void Sketch::mark(Vec2 at, Mark mark, Colour colour, double radius) {
  const Vec2 screen = camera_.to_screen(at);
  if (!kept_.contains(screen)) return;
  continue_batch(Batch::Kind::marks);
  add(screen, {std::min(radius, largest_mark) * scale_, static_cast<double>(mark)}, colour);
}

void Sketch::picture(std::shared_ptr<const Picture> picture, const Box& box, double opacity, bool flipped) {
  const Box seen = overlap(box, camera_.visible());
  if (seen.empty() || box.size().x <= 0 || box.size().y <= 0 || !picture || picture->pixels.empty()) return;
  batches_.push_back({Batch::Kind::picture, vertices_.size(), std::move(picture)});
  const Loop corners = corners_of(seen);
  for (const int corner : {0, 1, 2, 0, 2, 3}) {
    const Vec2 offset = corners[corner] - box.min;
    const double row = offset.y / box.size().y;
    add(camera_.to_screen(corners[corner]), {offset.x / box.size().x, flipped ? 1 - row : row},
        Colour::rgb(0xFFFFFF).faded(opacity));
  }
}

bool Sketch::is_clear(Vec2 at, Vec2 half_size, Vec2 nudge) const {
  const Vec2 centre = camera_.to_screen(at) + nudge * scale_;
  const Box box{centre - half_size * scale_, centre + half_size * scale_};
  return std::ranges::none_of(clear_, [&](Vec2 place) { return box.contains(place); });
}

void Sketch::label(Label label) {
  if (label.boxed) {
    // The fonts are not known here, so this is a generous size for the plate, plus the radius of a mark.
    const Vec2 half{3.8 * static_cast<double>(label.text.size()) + 12, 16};
    const std::array nudges{label.nudge,         label.nudge * 2,      label.nudge * -2,
                            Vec2{half.x + 4, 0}, Vec2{-half.x - 4, 0}, label.nudge * 3};
    const auto found =
        std::ranges::find_if(nudges, [&](Vec2 nudge) { return is_clear(label.at, half, nudge); });
    if (found == nudges.end()) return;
    label.nudge = *found;
  }
  label.at = camera_.to_screen(label.at) + label.nudge * scale_;
  if (camera_.viewport.contains(label.at)) labels_.push_back(std::move(label));
}

}  // namespace hitgrid::sandbox
