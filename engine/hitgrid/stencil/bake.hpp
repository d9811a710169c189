#pragma once

#include <hitgrid/geometry/shape.hpp>
#include <hitgrid/stencil/stencil.hpp>
#include <optional>
#include <string_view>

namespace hitgrid {

/// Which cells of a shape join its stencil.
enum class BakeRule {
  centre,  ///< A point at the cell's centre is hit.
  touch,   ///< Some point of the cell is.
  cover,   ///< Every point of the cell is.
};

std::string_view name_of(BakeRule rule);
std::optional<BakeRule> bake_rule_named(std::string_view name);

struct BakeOptions {
  CellSize cell{};
  int directions = 8;
  BakeRule rule = BakeRule::centre;

  friend constexpr bool operator==(const BakeOptions&, const BakeOptions&) = default;
};

/// Throws InputError for a cell or a number of facings past the limits.
void validate(const BakeOptions& options);

/// Which of `directions` evenly spaced facings a cast uses: `floor(facing / step + 0.5) mod directions`.
int facing_number(double facing, int directions);

/// The shape, standing on the centre of cell (0, 0) and turned to exactly `facing`.
/// Throws InputError if the stencil would be past the limit.
CellSet bake_facing(const Shape& shape, double facing, CellSize cell, BakeRule rule = BakeRule::centre);

/// The same for every facing.
Stencil bake(const Shape& shape, const BakeOptions& options = {});

}  // namespace hitgrid
