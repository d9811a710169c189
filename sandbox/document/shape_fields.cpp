#include "document/shape_fields.hpp"
#include "io/encounter/polygon_points.hpp"

namespace hitgrid::sandbox {

void require_format_of(Archive& archive, ShapeKind kind) {
  if (kind > ShapeKind::stencil) archive.require_format(2);
}

void describe(Archive& archive, Shape& shape) {
  const auto require = [&](std::string_view name) {
    if (archive.reading() && !archive.has(name)) archive.fail(name, "is missing");
  };
  std::vector<std::string_view> kinds;
  for (const ShapeInfo& info : shapes()) kinds.push_back(info.name);
  require("shape");
  archive.choice("shape", shape.kind, kinds);
  require_format_of(archive, shape.kind);
  for (const ShapeSize& size : info_of(shape.kind).sizes) {
    double& value = shape.*size.value;
    if (size.required) require(size.name);
    size.required ? archive.field(size.name, value) : archive.field_unless_default(size.name, value);
  }
  if (info_of(shape.kind).has_points) {
    std::vector<Vec2> points(shape.points.begin(), shape.points.end());
    require("points");
    archive.field("points", points);
    shape.points = io::intern_points(points);
  }
  validate(shape);
}

}  // namespace hitgrid::sandbox
