#include "document/shape_fields.hpp"

namespace hitgrid::sandbox {

void describe(Archive& archive, Shape& shape) {
  const auto require = [&](std::string_view name) {
    if (archive.reading() && !archive.has(name)) archive.fail(name, "is missing");
  };
  std::vector<std::string_view> kinds;
  for (const ShapeInfo& info : shapes()) kinds.push_back(info.name);
  require("shape");
  archive.choice("shape", shape.kind, kinds);
  for (const ShapeSize& size : info_of(shape.kind).sizes) {
    double& value = shape.*size.value;
    if (size.required) require(size.name);
    size.required ? archive.field(size.name, value) : archive.field_unless_default(size.name, value);
  }
  validate(shape);
}

}  // namespace hitgrid::sandbox
