#pragma once

#include <memory>
#include <optional>
#include <string>

#include "render/camera.hpp"
#include "render/picture.hpp"
#include "render/polygons.hpp"

namespace hitgrid::sandbox {

/// Things that differ in meaning differ in mark, not only in colour.
enum class Mark { disc, ring, cross, diamond, square };

struct Label {
  Vec2 at;  ///< In the world; the sketch turns it into a place on screen.
  std::string text;
  Colour colour = palette::text;
  Vec2 nudge;  ///< From `at` to the text's centre, in points, y downwards.
  bool small = false;
  bool boxed = false;  ///< On a dark plate.
  /// A label that would overlap one of a higher rank, or an earlier one of its own, is left out.
  int rank = 0;
};

struct LegendEntry {
  std::optional<Mark> mark;  ///< A line, if absent.
  Colour colour;
  std::string text;
};

/// A plain list of what to draw on the canvas, in order. Places are the world's; widths and radii of marks
/// are points, which follow the scale of the interface. Whatever is out of view is dropped here.
class Sketch {
 public:
  struct Vertex {
    float x, y;
    float detail_x, detail_y;  ///< Their meaning is the shader's.
    Colour colour;
  };
  struct Batch {
    enum class Kind { shapes, marks, picture } kind;
    std::size_t first = 0;
    std::shared_ptr<const Picture> picture;
  };

  void begin(const Camera& camera, double scale);
  const Camera& camera() const { return camera_; }
  /// So many points, in the world's units.
  double span(double points) const { return points * scale_ / camera_.zoom; }

  void line(Vec2 from, Vec2 to, Colour colour, double width = 1);
  void dashes(Vec2 from, Vec2 to, Colour colour, double width = 1);
  void arrow(Vec2 from, Vec2 to, Colour colour, double width = 1);
  void outline(std::span<const Vec2> loop, Colour colour, double width = 1);
  void outline(const Box& box, Colour colour, double width = 1) { outline(corners_of(box), colour, width); }
  /// By the even-odd rule. For many or long outlines, keep the result of `triangulate` and use `triangles`.
  void fill(std::span<const Loop> loops, Colour colour);
  void fill(const Box& box, Colour colour);
  void triangles(std::span<const Vec2> corners, Colour colour);
  /// The radius is at most 24 points.
  void mark(Vec2 at, Mark mark, Colour colour, double radius);
  /// The picture's first row lies along `box.min.y`, unless `flipped`. Give the same pointer while it is
  /// unchanged.
  void picture(std::shared_ptr<const Picture> picture, const Box& box, double opacity = 1,
               bool flipped = false);
  /// A boxed label moves aside if it would cover a place that is kept clear.
  void label(Label label);
  void keep_clear(Vec2 at) { clear_.push_back(camera_.to_screen(at)); }
  /// Whether a box around `at`, of that half size and so far nudged in points, covers none of those places.
  bool is_clear(Vec2 at, Vec2 half_size, Vec2 nudge = {}) const;
  void legend(LegendEntry entry) { legend_.push_back(std::move(entry)); }

  const std::vector<Vertex>& vertices() const { return vertices_; }
  const std::vector<Batch>& batches() const { return batches_; }
  /// With `at` on screen.
  const std::vector<Label>& labels() const { return labels_; }
  const std::vector<LegendEntry>& legend() const { return legend_; }

 private:
  void continue_batch(Batch::Kind kind);
  void add(Vec2 screen, Vec2 detail, Colour colour);
  void screen_line(Vec2 from, Vec2 to, Colour colour, double width);

  Camera camera_;
  double scale_ = 1;
  Box kept_;  ///< The viewport and a margin, on screen.
  std::vector<Vertex> vertices_;
  std::vector<Batch> batches_;
  std::vector<Vec2> clear_;  ///< On screen.
  std::vector<Label> labels_;
  std::vector<LegendEntry> legend_;
};

}  // namespace hitgrid::sandbox
