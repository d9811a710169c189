#include "bench/tick/contender.hpp"
#include "bench/tick/shape_tests.hpp"

namespace hitgrid::bench {
namespace {

// The grid that most servers write for themselves: a vector for each cell, refilled each tick without
// freeing.
class PlainGrid final : public Peer {
 public:
  void update(const Frame& frame) override {
    if (cells_.empty()) lay_out(frame);
    for (std::vector<Entry>& cell : cells_) cell.clear();
    for (Slot slot = 0; slot < frame.points.size(); ++slot) {
      const Point point = frame.points[slot];
      cells_[line_of(point.y - corner_.y) * side_ + line_of(point.x - corner_.x)].push_back({point, slot});
    }
  }

 private:
  struct Entry {
    Point point;
    Slot slot;
  };

  // A server knows the size of its map, so this is done once.
  void lay_out(const Frame& frame) {
    Box bounds;
    for (const Point point : frame.points) bounds.include(point.vec());
    corner_ = bounds.min;
    side_ = static_cast<int>(std::max(bounds.size().x, bounds.size().y) * cells_a_unit) + 1;
    cells_.resize(static_cast<std::size_t>(side_) * side_);
  }

  int line_of(double offset) const {
    return std::clamp(static_cast<int>(offset * cells_a_unit), 0, side_ - 1);
  }

  void add_hits(const Frame& /*frame*/, const Cast& cast, std::vector<Slot>& hits) override {
    with_test(cast, [&, caster = cast.caster](const auto test) {
      const Box box = test.box().grown(tolerance);
      const int first = line_of(box.min.x - corner_.x);
      const int last = line_of(box.max.x - corner_.x);
      const int top = line_of(box.max.y - corner_.y);
      for (int row = line_of(box.min.y - corner_.y); row <= top; ++row) {
        for (int column = first; column <= last; ++column) {
          for (const Entry& entry : cells_[row * side_ + column]) {
            if (test.hits(entry.point.vec()) && entry.slot != caster) hits.push_back(entry.slot);
          }
        }
      }
    });
  }

  static constexpr double cells_a_unit =
      1.0 / 48;  // Of sides from 32 to 128, the best over both kinds of crowd.

  Vec2 corner_;
  int side_ = 0;
  std::vector<std::vector<Entry>> cells_;
};

}  // namespace

std::unique_ptr<Contender> make_plain_grid() { return std::make_unique<PlainGrid>(); }

}  // namespace hitgrid::bench
