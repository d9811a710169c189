#include <hitgrid/hits/placed_cast.hpp>

namespace hitgrid {
namespace {

bool grows_by_body(const Cast& cast) {
  return cast.bodies == Bodies::reach && info_of(cast.shape.kind).reach != nullptr;
}

}  // namespace

Shape shape_in_force(const Cast& cast, double body) {
  Shape shape = cast.shape;
  if (const auto reach = info_of(shape.kind).reach)
    shape.*reach += cast.extra_reach + (cast.bodies == Bodies::reach ? body : 0);
  return shape;
}

double body_in_force(const Cast& cast, double body) {
  return cast.bodies == Bodies::none || grows_by_body(cast) ? 0 : body;
}

PlacedShape PlacedCast::shape_for(double body) const {
  return body > 0 && grows_by_body(cast_) ? PlacedShape(shape_in_force(cast_, body), placed_.pose())
                                          : placed_;
}

// From the agent's position, so the body is still to be taken off.
double PlacedCast::distance(const Agent& agent) const {
  if (cast_.shape.kind == ShapeKind::sphere) {
    const double apart = std::max(
        {agent.elevation - cast_.elevation, cast_.elevation - (agent.elevation + agent.height), 0.0});
    if (apart > 0) {
      const double body = body_in_force(cast_, agent.body);
      const double aside = std::max(hitgrid::distance(agent.position, placed_.pose().origin) - body, 0.0);
      return length({aside, apart}) - shape_in_force(cast_, agent.body).radius + body;
    }
  }
  return grows_by_body(cast_) ? shape_for(agent.body).distance(agent.position)
                              : placed_.distance(agent.position);
}

bool PlacedCast::hits(const Agent& agent) const {
  return distance(agent) <= body_in_force(cast_, agent.body) + tolerance;
}

double PlacedCast::gap(const Agent& agent) const {
  return distance(agent) - body_in_force(cast_, agent.body);
}

Cast next_link(const Cast& chain, const Agent& last_hit) {
  Cast link = chain;
  link.position = last_hit.position;
  link.elevation = last_hit.elevation;
  link.aim.reset();
  link.range.reset();
  link.forward_offset = 0;
  return link;
}

}  // namespace hitgrid
