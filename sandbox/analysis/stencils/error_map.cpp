#include "analysis/stencils/error_map.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/geometry/hit_rule.hpp>

#include "analysis/stencils/coverage.hpp"

namespace hitgrid::sandbox {
namespace {

// One facing of the cast, and its part in the mean.
struct FacingSample {
  const CellSet* cells;
  double turn;  // From the facing that the map is laid out for.
  double weight;
};

std::vector<FacingSample> samples_of(const Stencil& stencil, const ErrorMapOptions& options) {
  if (!options.all_facings) return {{&stencil.at(options.facing), 0, 1}};
  std::vector<FacingSample> samples;
  for (std::size_t number = 0; number < stencil.facings().size(); ++number) {
    const Sector sector = sector_of(stencil, number);
    const auto turns = static_cast<int>(std::ceil(96 * sector.share()));
    for (int turn = 0; turn < turns; ++turn) {
      samples.push_back({&stencil.facings()[number].cells,
                         sector.at((turn + 0.5) / turns) - normal_facing(options.facing),
                         sector.share() / turns});
    }
  }
  return samples;
}

Box bounds_of(const PlacedShape& shape, std::span<const FacingSample> samples, CellSize cell) {
  Box bounds = shape.bounds();
  for (const FacingSample& sample : samples) {
    const Vec2 back = direction_of(-sample.turn);
    for (const CellRun run : sample.cells->runs()) {
      for (const int x : {run.first - 1, run.last + 1}) {
        for (const int y : {run.dy - 1, run.dy + 1})
          bounds.include(turned_by({x * cell.width, y * cell.height}, back));
      }
    }
  }
  const double side = std::max({bounds.size().x, bounds.size().y, cell.width, cell.height});
  return Box{bounds.centre(), bounds.centre()}.grown(side / 2);
}

}  // namespace

ErrorMap map_errors(const Stencil& stencil, const Shape& shape, CellSize cell,
                    const ErrorMapOptions& options) {
  validate(shape);
  validate(cell);
  check_finite("facing", options.facing);
  if (options.side < 1 || options.side > 2048)
    throw InputError("the limit for an error map is 1 to 2,048 spots each way");
  const PlacedShape placed(shape, {{}, options.facing});
  const std::vector<FacingSample> samples = samples_of(stencil, options);
  const std::size_t spots = static_cast<std::size_t>(options.side) * options.side;
  ErrorMap map{bounds_of(placed, samples, cell), options.side, std::vector<float>(spots),
               std::vector<float>(spots)};
  const auto for_each_spot = [&](auto action) {
    for (int row = 0; row < map.side; ++row) {
      for (int column = 0; column < map.side; ++column)
        action(row * map.side + column, map.centre_of(column, row));
    }
  };
  std::vector<double> hit(spots);
  for (const FacingSample& sample : samples) {
    const Coverage coverage(*sample.cells, cell);
    const Vec2 direction = direction_of(sample.turn);
    for_each_spot(
        [&](int spot, Vec2 at) { hit[spot] += sample.weight * coverage.chance(turned_by(at, direction)); });
  }
  for_each_spot([&](int spot, Vec2 at) {
    const double chance = std::clamp(hit[spot], 0.0, 1.0);
    if (placed.hits(at)) {
      map.missed[spot] = static_cast<float>(1 - chance);
    } else {
      map.added[spot] = static_cast<float>(chance);
    }
  });
  return map;
}

}  // namespace hitgrid::sandbox
