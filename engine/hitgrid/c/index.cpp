#include <hitgrid/c/boundary.hpp>
#include <string>

using namespace hitgrid;
using namespace hitgrid::c;

namespace {

void check_in_use(const AgentIndex& agents, std::span<const Slot> slots) {
  for (const Slot slot : slots) {
    if (!agents.find(slot)) throw InputError("slot " + std::to_string(slot) + " is empty");
  }
}

}  // namespace

hitgrid_status hitgrid_index_create(const hitgrid_method* method, hitgrid_index** index,
                                    hitgrid_error* error) {
  return guarded(error, [&] {
    required(index, "index") = nullptr;
    *index = new hitgrid_index{AgentIndex(method_of(method))};
  });
}

void hitgrid_index_destroy(hitgrid_index* index) { delete index; }

hitgrid_status hitgrid_index_set(hitgrid_index* index, uint32_t slot, double x, double y, double body,
                                 uint32_t layers, hitgrid_error* error) {
  return guarded(error, [&] { required(index, "index").agents.set(slot, {{x, y}, body, layers}); });
}

hitgrid_status hitgrid_index_set_3d(hitgrid_index* index, uint32_t slot, double x, double y, double body,
                                    uint32_t layers, double elevation, double height, hitgrid_error* error) {
  return guarded(
      error, [&] { required(index, "index").agents.set(slot, {{x, y}, body, layers, elevation, height}); });
}

hitgrid_status hitgrid_index_move(hitgrid_index* index, uint32_t slot, double x, double y,
                                  hitgrid_error* error) {
  return guarded(error, [&] { required(index, "index").agents.move(slot, {x, y}); });
}

hitgrid_status hitgrid_index_move_many(hitgrid_index* index, const uint32_t* slots, const double* points,
                                       uint32_t count, hitgrid_error* error) {
  return guarded(error, [&] {
    AgentIndex& agents = required(index, "index").agents;
    const auto list = array_of(slots, count, "slots");
    const auto numbers = array_of(points, 2 * std::size_t{count}, "points");
    check_in_use(agents, list);
    for_each_element("points", count,
                     [&](std::size_t number) { validate(Agent{point_at(numbers, number)}); });
    for (std::size_t number = 0; number < count; ++number)
      agents.move(list[number], point_at(numbers, number));
  });
}

hitgrid_status hitgrid_index_remove(hitgrid_index* index, uint32_t slot, hitgrid_error* error) {
  return guarded(error, [&] { required(index, "index").agents.remove(slot); });
}

hitgrid_status hitgrid_index_assign(hitgrid_index* index, const hitgrid_agents* agents,
                                    hitgrid_error* error) {
  return guarded(error, [&] { required(index, "index").agents.assign(agent_arrays_of(agents)); });
}

hitgrid_status hitgrid_index_find(const hitgrid_index* index, uint32_t slot, double rewind,
                                  hitgrid_agent_state* agent, hitgrid_error* error) {
  return guarded(error, [&] {
    const std::optional<Agent> found = required(index, "index").agents.find(slot, rewind);
    const Agent ours = found.value_or(Agent{.layers = 0});
    write_struct(agent, "agent",
                 {.present = found ? 1U : 0U,
                  .x = ours.position.x,
                  .y = ours.position.y,
                  .body = ours.body,
                  .elevation = ours.elevation,
                  .height = ours.height,
                  .layers = ours.layers});
  });
}

hitgrid_status hitgrid_index_memory_bytes(const hitgrid_index* index, uint64_t* bytes, hitgrid_error* error) {
  return guarded(error, [&] { required(bytes, "bytes") = required(index, "index").agents.memory_bytes(); });
}

hitgrid_status hitgrid_index_keep_history(hitgrid_index* index, const hitgrid_history* history,
                                          hitgrid_error* error) {
  return guarded(error, [&] {
    const hitgrid_history theirs = read_struct(history, "history");
    const double max_step = theirs.max_step != 0 ? theirs.max_step : unbounded;
    required(index, "index").agents.keep_history({theirs.seconds, theirs.steps != 0 ? 0 : max_step});
  });
}

hitgrid_status hitgrid_index_record(hitgrid_index* index, double time, hitgrid_error* error) {
  return guarded(error, [&] { required(index, "index").agents.record(time); });
}

hitgrid_status hitgrid_index_mark_teleports(hitgrid_index* index, const uint32_t* slots, uint32_t count,
                                            hitgrid_error* error) {
  return guarded(error, [&] {
    AgentIndex& agents = required(index, "index").agents;
    const auto list = array_of(slots, count, "slots");
    check_in_use(agents, list);
    for (const Slot slot : list) agents.mark_teleport(slot);
  });
}
