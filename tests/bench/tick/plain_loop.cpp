#include <benchmark/benchmark.h>

#include <numbers>

#include "bench/tick/contender.hpp"

namespace hitgrid::bench {
namespace {

Point float_direction(double degrees) {
  const auto radians = static_cast<float>(degrees * (std::numbers::pi / 180));
  return {std::cos(radians), std::sin(radians)};
}

// No index: each cast tests all agents of its world in floats, in a loop that has no branch to mispredict.
class PlainLoop final : public Contender {
 public:
  void update(const Frame& frame) override { hits_.resize(frame.points.size() / frame.worlds); }

  std::size_t answer(const Frame& frame) override {
    const std::size_t agents = frame.points.size() / frame.worlds;
    const std::size_t casts = frame.casts.size() / frame.worlds;
    std::size_t total = 0;
    for (std::size_t world = 0; world < frame.worlds; ++world) {
      for (const Cast& cast : std::span(frame.casts).subspan(world * casts, casts)) {
        total += find_hits(cast, std::span(frame.points).subspan(world * agents, agents));
        benchmark::DoNotOptimize(hits_.data());
      }
    }
    return total;
  }

 private:
  std::size_t find_hits(const Cast& cast, std::span<const Point> points) {
    const Shape& shape = cast.shape;
    const auto squared = static_cast<float>(shape.radius * shape.radius);
    if (shape.kind == ShapeKind::circle) {
      return keep(cast, points, [=](float x, float y) { return x * x + y * y <= squared; });
    }
    if (shape.kind == ShapeKind::fan) {  // Of at most a half turn.
      const Point left = float_direction(cast.facing + shape.angle / 2);
      const Point right = float_direction(cast.facing - shape.angle / 2);
      return keep(cast, points, [=](float x, float y) {
        return (x * x + y * y <= squared) & (left.x * y <= left.y * x) & (right.x * y >= right.y * x);
      });
    }
    const Point forward = float_direction(cast.facing);
    const auto half_length = static_cast<float>(shape.length / 2);
    const auto half_width = static_cast<float>(shape.width / 2);
    return keep(cast, points, [=](float x, float y) {
      const bool along = std::abs(forward.x * x + forward.y * y - half_length) <= half_length;
      const bool across = std::abs(forward.x * y - forward.y * x) <= half_width;
      return along & across;
    });
  }

  template <class Test>
  std::size_t keep(const Cast& cast, std::span<const Point> points, const Test& is_hit) {
    const Point origin{static_cast<float>(cast.position.x), static_cast<float>(cast.position.y)};
    const Slot caster = cast.caster;
    Slot* const hits = hits_.data();
    std::size_t count = 0;
    for (Slot slot = 0; slot < points.size(); ++slot) {
      const bool hit = is_hit(points[slot].x - origin.x, points[slot].y - origin.y);
      hits[count] = slot;
      count += static_cast<std::size_t>(hit & (slot != caster));
    }
    return count;
  }

  std::vector<Slot> hits_;
};

}  // namespace

std::unique_ptr<Contender> make_plain_loop() { return std::make_unique<PlainLoop>(); }

}  // namespace hitgrid::bench
