#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/geometry/detail/checks.hpp>

namespace hitgrid {

void validate(CellSize size) {
  detail::check_positive("the cell's width", size.width);
  detail::check_positive("the cell's height", size.height);
  if (size.width < min_cell_side || size.height < min_cell_side) {
    throw InputError("the cell is " + detail::to_text(size.width) + " by " + detail::to_text(size.height) +
                     ", but the limit for a side is 1e-8 or more");
  }
}

}  // namespace hitgrid
