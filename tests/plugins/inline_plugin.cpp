// Hits only the agent whose index is built into its inline data. Radius 13 makes it crash.
#include <hitgrid/plugin.h>

#include <cstdlib>

inline volatile uint32_t chosen_agent = CHOSEN;

int32_t hitgrid_plugin_hits(const hitgrid_plugin_cast* cast, const hitgrid_plugin_agents* agents,
                            uint32_t* hits) {
  if (cast->radius == 13) std::_Exit(70);
  if (agents->count <= chosen_agent) return 0;
  hits[0] = chosen_agent;
  return 1;
}
