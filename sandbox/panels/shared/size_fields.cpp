#include "panels/shared/size_fields.hpp"

#include "panels/kit/fields.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {

bool size_fields(Shape& shape, double step) {
  bool changed = false;
  for (const ShapeSize& size : info_of(shape.kind).sizes) {
    changed |= number_field(capitalised(size.name).c_str(), shape.*size.value, size.is_angle() ? 1 : step, 0,
                            size.limit_in(shape));
  }
  return changed;
}

}  // namespace hitgrid::sandbox
