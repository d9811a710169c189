#pragma once

#include <hitgrid/hits/cast.hpp>

namespace hitgrid {

/// The shape that the cast tests an agent with this body against: with its `extra_reach`, and under
/// `Bodies::reach` longer by the body too.
Shape shape_in_force(const Cast& cast, double body = 0);

/// The part of a body that counts on all sides of that shape: all of it or none.
double body_in_force(const Cast& cast, double body);

/// A cast's shape in its place, under the cast's own rule for bodies. Filters play no part. A `chain` counts
/// as its first circle, a `shot` as all the ground that it could sweep, and a `stencil` as a point.
class PlacedCast {
 public:
  /// The cast is not owned.
  PlacedCast(const Cast& cast, const Pose& pose) : cast_(cast), placed_(shape_in_force(cast), pose) {}

  bool hits(const Agent& agent) const;
  /// By how much the agent is missed, or if negative, how deep the hit is.
  double gap(const Agent& agent) const;

  /// The shape that an agent with this body is tested against.
  PlacedShape shape_for(double body) const;

 private:
  double distance(const Agent& agent) const;

  const Cast& cast_;
  PlacedShape placed_;
};

/// A chain's next circle, on the agent that the one before it hit.
Cast next_link(const Cast& chain, const Agent& last_hit);

}  // namespace hitgrid
