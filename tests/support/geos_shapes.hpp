#pragma once

#include <hitgrid/areas/area.hpp>

// The build for Windows goes without GEOS, which takes longer to compile than all of the engine's tests.
#if __has_include(<geos_c.h>)
#define HITGRID_HAS_GEOS

#include <geos_c.h>

#include <memory>

namespace hitgrid::test {

/// A GEOS context, and our polygons and points in its terms.
class Geos {
 public:
  using Geometry = std::shared_ptr<GEOSGeometry>;

  Geos() = default;
  Geos(const Geos&) = delete;
  Geos& operator=(const Geos&) = delete;
  ~Geos() { GEOS_finish_r(context_); }

  operator GEOSContextHandle_t() const { return context_; }

  /// The result must not outlive this context.
  Geometry own(GEOSGeometry* geometry) const {
    return {geometry, [context = context_](GEOSGeometry* owned) { GEOSGeom_destroy_r(context, owned); }};
  }

  Geometry point(Vec2 point) const { return own(GEOSGeom_createPointFromXY_r(context_, point.x, point.y)); }

  Geometry polygon(const std::vector<Vec2>& vertices) const {
    const auto count = static_cast<unsigned>(vertices.size());
    GEOSCoordSequence* ring = GEOSCoordSeq_create_r(context_, count + 1, 2);
    for (unsigned index = 0; index <= count; ++index) {
      GEOSCoordSeq_setXY_r(context_, ring, index, vertices[index % count].x, vertices[index % count].y);
    }
    return own(GEOSGeom_createPolygon_r(context_, GEOSGeom_createLinearRing_r(context_, ring), nullptr, 0));
  }

  double surface(const Geometry& geometry) const {
    double surface = 0;
    GEOSArea_r(context_, geometry.get(), &surface);
    return surface;
  }

 private:
  GEOSContextHandle_t context_ = GEOS_init_r();
};

}  // namespace hitgrid::test

#endif
