#include <array>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/geometry/shape.hpp>

namespace hitgrid {
namespace {

constexpr ShapeSize radius{"radius", &Shape::radius, true};
constexpr ShapeSize bar_length{"length", &Shape::length, true};
constexpr ShapeSize bar_width{"width", &Shape::width, true};

constexpr std::array circle_sizes{radius};
constexpr std::array ring_sizes{radius, ShapeSize{"inner", &Shape::inner, true}};
constexpr std::array fan_sizes{radius, ShapeSize{"angle", &Shape::angle, true},
                               ShapeSize{"inner", &Shape::inner, false}};
constexpr std::array rect_sizes{bar_length, bar_width, ShapeSize{"back", &Shape::back, false}};
constexpr std::array cross_sizes{bar_length, bar_width};

constexpr std::array table{
    ShapeInfo{ShapeKind::circle, "circle", circle_sizes},
    ShapeInfo{ShapeKind::ring, "ring", ring_sizes},
    ShapeInfo{ShapeKind::fan, "fan", fan_sizes},
    ShapeInfo{ShapeKind::rect, "rect", rect_sizes},
    ShapeInfo{ShapeKind::cross, "cross", cross_sizes},
    ShapeInfo{ShapeKind::target, "target", circle_sizes},
    ShapeInfo{ShapeKind::stencil, "stencil", {}},
};

}  // namespace

std::span<const ShapeInfo> shapes() { return table; }

const ShapeInfo& info_of(ShapeKind kind) {
  const auto index = static_cast<std::size_t>(kind);
  if (index >= table.size()) throw InputError("there is no shape number " + std::to_string(index));
  return table[index];
}

std::optional<ShapeKind> shape_named(std::string_view name) {
  for (const ShapeInfo& info : table) {
    if (info.name == name) return info.kind;
  }
  return std::nullopt;
}

void validate(const Shape& shape) {
  for (const ShapeSize& size : info_of(shape.kind).sizes) check_size(size.name, shape.*size.value);
  const bool fan = shape.kind == ShapeKind::fan;
  if (fan && shape.angle > 360) {
    throw InputError("angle is " + to_text(shape.angle) + ", but a fan's full opening is 0 to 360");
  }
  if ((fan || shape.kind == ShapeKind::ring) && shape.inner > shape.radius) {
    throw InputError("inner is " + to_text(shape.inner) + ", but must be at most radius, which is " +
                     to_text(shape.radius));
  }
}

}  // namespace hitgrid
