#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/stencil/checks.hpp>
#include <hitgrid/stencil/stencil.hpp>

namespace hitgrid {

void refuse_stencil_size(double columns, double rows) {
  const auto whole = [](double count) {
    return count < 1e18 ? std::to_string(static_cast<std::int64_t>(count)) : to_text(count);
  };
  throw InputError("the stencil spans " + whole(columns) + " by " + whole(rows) +
                   " cells, but the limit is 1,025 by 1,025");
}

void check_facing_count(std::int64_t count) {
  if (count < 1 || count > max_facings) {
    throw InputError("a stencil has " + std::to_string(count) +
                     " facings (directions), but the limit is 1 to 360");
  }
}

}  // namespace hitgrid
