/* Breaks the interface in another way for each radius, or refuses every call. */
#include <hitgrid/plugin.h>

int32_t hitgrid_plugin_hits(const hitgrid_plugin_cast* cast, const hitgrid_plugin_agents* agents,
                            uint32_t* hits) {
#ifdef REFUSE
  if (cast->version > 0) return HITGRID_PLUGIN_REFUSED;
#endif
  if (agents->count < 3) return 0;
  hits[0] = 2;
  hits[1] = cast->radius == 1 ? agents->count : 0;
  hits[2] = 2;
  return cast->radius == 2 ? (int32_t)agents->count + 1 : 3;
}
