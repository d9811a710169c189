#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/geometry/height.hpp>

namespace hitgrid {

void validate_z_range(double min_z, double max_z) {
  if (min_z != -unbounded) check_coordinate("min_z", min_z);
  if (max_z != unbounded) check_coordinate("max_z", max_z);
  if (min_z > max_z) {
    throw InputError("min_z is " + to_text(min_z) + ", but must be at most max_z, which is " +
                     to_text(max_z));
  }
}

}  // namespace hitgrid
