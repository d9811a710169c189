#include "analysis/log/log_scale.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/probes/probes.hpp"

namespace hitgrid::sandbox {

CellSize cell_for(const io::Encounter& encounter, CellSize usual) {
  std::vector<double> sizes;
  for (const io::CastRecord& record : encounter.casts) {
    if (record.cast.shape.kind == ShapeKind::stencil) return usual;
    sizes.push_back(extent_of(record.cast.shape));
  }
  if (sizes.empty()) return usual;
  const auto median = sizes.begin() + std::ssize(sizes) / 2;
  std::ranges::nth_element(sizes, median);
  const double wanted = std::clamp(*median / 5, 0.01, 1e5);
  // In hundredths, so that the last division gives the very number that a person would type.
  const double decade = std::pow(10, std::floor(std::log10(wanted * 100)));
  const double lead = wanted * 100 / decade;
  const double side = decade * (lead < 1.5 ? 1 : lead < 3.5 ? 2 : lead < 7.5 ? 5 : 10) / 100;
  return {side, side};
}

}  // namespace hitgrid::sandbox
