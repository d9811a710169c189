/* A right plugin, as a user of release 0.1.0 built it. It refuses a shape that it does not know. */
#include "plugin.h"

#include <math.h>

static const double radians_per_degree = 3.14159265358979323846 / 180;

/* In these functions the cast stands at the origin and looks along +x, and `aside` is not negative. */

static double to_ring(const hitgrid_plugin_cast* cast, double ahead, double aside) {
  const double reach = hypot(ahead, aside);
  return fmax(reach - cast->radius, cast->inner - reach);
}

static double to_fan(const hitgrid_plugin_cast* cast, double ahead, double aside) {
  const double half = cast->angle / 2 * radians_per_degree;
  if (atan2(aside, ahead) <= half) return to_ring(cast, ahead, aside);
  const double along = fmin(fmax(ahead * cos(half) + aside * sin(half), cast->inner), cast->radius);
  return hypot(ahead - along * cos(half), aside - along * sin(half));
}

static double to_bar(double back, double front, double width, double ahead, double aside) {
  return hypot(fmax(0, fmax(ahead - front, -back - ahead)), fmax(0, aside - width / 2));
}

/* 0 or less inside the shape. */
static double distance_to(const hitgrid_plugin_cast* cast, double ahead, double aside) {
  switch (cast->shape) {
    case HITGRID_PLUGIN_FAN: return to_fan(cast, ahead, aside);
    case HITGRID_PLUGIN_RECT: return to_bar(cast->back, cast->length, cast->width, ahead, aside);
    case HITGRID_PLUGIN_CROSS:
      return fmin(to_bar(cast->length, cast->length, cast->width, ahead, aside),
                  to_bar(cast->length, cast->length, cast->width, aside, fabs(ahead)));
    default: return to_ring(cast, ahead, aside);
  }
}

int32_t hitgrid_plugin_hits(const hitgrid_plugin_cast* cast, const hitgrid_plugin_agents* agents,
                            uint32_t* hits) {
  if (cast->version != HITGRID_PLUGIN_VERSION || cast->size < sizeof *cast) return HITGRID_PLUGIN_REFUSED;
  if (cast->shape > HITGRID_PLUGIN_CROSS || agents->size < sizeof *agents) return HITGRID_PLUGIN_REFUSED;
  const double forward_x = cos(cast->facing * radians_per_degree);
  const double forward_y = sin(cast->facing * radians_per_degree);
  int32_t count = 0;
  for (uint32_t index = 0; index < agents->count; ++index) {
    const double dx = agents->x[index] - cast->x;
    const double dy = agents->y[index] - cast->y;
    const double body = agents->body[index];
    const double away =
        distance_to(cast, dx * forward_x + dy * forward_y, fabs(dy * forward_x - dx * forward_y));
    if (away <= body + 1e-6) hits[count++] = index;
  }
  return count;
}
