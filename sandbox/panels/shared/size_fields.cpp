#include "panels/shared/size_fields.hpp"

#include "io/encounter/polygon_points.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {

namespace {

bool points_field(Ui& ui, Shape& shape) {
  std::string words = io::points_text(shape.points);
  const bool typed = text_field("Points", words);
  tooltip("Pairs of ahead and left, parted by spaces: 0 0 10 5 10 -5");
  if (!typed) return false;
  try {
    shape.points = io::parse_points(words);
    return true;
  } catch (const InputError& error) {
    ui.complain(capitalised(error.what()) + ".");
    return false;
  }
}

}  // namespace

bool size_fields(Ui& ui, Shape& shape, double step) {
  bool changed = info_of(shape.kind).has_points && points_field(ui, shape);
  for (const ShapeSize& size : info_of(shape.kind).sizes) {
    changed |= number_field(capitalised(size.name).c_str(), shape.*size.value, size.is_angle() ? 1 : step, 0,
                            size.limit_in(shape));
  }
  return changed;
}

}  // namespace hitgrid::sandbox
