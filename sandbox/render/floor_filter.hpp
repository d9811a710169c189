#pragma once

#include <hitgrid/geometry/height.hpp>
#include <hitgrid/geometry/limits.hpp>
#include <optional>

#include "render/colour.hpp"

namespace hitgrid::sandbox {

/// Which floor is drawn at full strength. The others are dimmed, and no answer changes.
struct FloorFilter {
  std::optional<double> elevation;  ///< Absent for all floors.
  double above = 0;  ///< How far from that an agent or a cast may be, and still count as on it.
  double below = 0;

  /// For a wall or an area.
  bool shows_range(double min_z, double max_z) const {
    return !elevation || (*elevation >= min_z && *elevation <= max_z);
  }
  /// For an agent, or with no height a cast.
  bool shows_span(double feet, double height = 0) const {
    return !elevation ||
           (feet <= *elevation + above + tolerance && feet + height >= *elevation - below - tolerance);
  }

  friend bool operator==(const FloorFilter&, const FloorFilter&) = default;
};

constexpr Colour dimmed_unless(bool shown, Colour colour) { return shown ? colour : colour.faded(0.3); }

}  // namespace hitgrid::sandbox
