/* Your own hit test as one more algorithm of the sandbox and the command-line tool.
 *
 * Build a shared library that defines hitgrid_plugin_hits, and name it with --plugin. It links against
 * nothing of hitgrid's. Each struct begins with its size, and later releases only add fields at the end; a
 * change of meaning raises the version. */
#ifndef HITGRID_PLUGIN_H
#define HITGRID_PLUGIN_H

#include <stdint.h>

#define HITGRID_PLUGIN_VERSION 1
/* What a plugin returns when it is called with a version that it does not know. */
#define HITGRID_PLUGIN_REFUSED (-1)

#ifdef _WIN32
#define HITGRID_PLUGIN_EXPORT __declspec(dllexport)
#else
#define HITGRID_PLUGIN_EXPORT __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A `target` arrives as its circle. Authored stencils are answered without the plugin. */
enum hitgrid_plugin_shape {
  HITGRID_PLUGIN_CIRCLE = 0,
  HITGRID_PLUGIN_RING = 1,
  HITGRID_PLUGIN_FAN = 2,
  HITGRID_PLUGIN_RECT = 3,
  HITGRID_PLUGIN_CROSS = 4
};

/* A shape in its place: aim and range are already settled. Sizes that the shape does not use are 0. */
typedef struct hitgrid_plugin_cast {
  uint32_t size;
  uint32_t version;
  uint32_t shape; /* A hitgrid_plugin_shape. */
  double x, y;
  double facing; /* Degrees in [0, 360): 0 is +x and 90 is +y. */
  double radius, inner;
  double angle; /* The full opening of a fan, in degrees. */
  double length, width, back;
} hitgrid_plugin_cast;

/* Three arrays of `count` numbers, valid during the call. */
typedef struct hitgrid_plugin_agents {
  uint32_t size;
  uint32_t count;
  uint64_t generation; /* Equal only for equal agents, so a plugin may keep an index of them. Never 0. */
  const double* x;
  const double* y;
  const double* body;
} hitgrid_plugin_agents;

/* Writes the array index of each agent that the shape hits to `hits`, which has room for all, in any order,
 * and returns how many there are. hitgrid then applies `target`, `caster`, `mask` and `limit`. Calls never
 * overlap. The first has no agents, and only checks the version. */
HITGRID_PLUGIN_EXPORT int32_t hitgrid_plugin_hits(const hitgrid_plugin_cast* cast,
                                                  const hitgrid_plugin_agents* agents, uint32_t* hits);

#ifdef __cplusplus
}
#endif

#endif
