#include <hitgrid/areas/tracker.hpp>
#include <hitgrid/c/boundary.hpp>
#include <hitgrid/c/events.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <string>

using namespace hitgrid;
using namespace hitgrid::c;

struct hitgrid_tracker {
  AreaTracker areas;
  std::vector<AreaEvent> events;
};

namespace {

template <class Change>
void track(hitgrid_tracker* tracker, hitgrid_events* events, const Change& change) {
  hitgrid_tracker& ours = required(tracker, "tracker");
  auto& queue = required(events, "events").queue;
  ours.events.clear();
  change(ours.areas, ours.events);
  const std::span<const Area> areas = ours.areas.map().areas();
  for (const AreaEvent& event : ours.events)
    queue.push_back({areas[event.area].id, event.slot, event.kind == AreaEvent::Kind::enter});
}

// All that the update will read is checked first, so that bad input changes nothing.
void set_bodies(AreaTracker& tracker, const AgentArrays& agents) {
  check_count("the number of agents", agents.count);
  if (agents.count > 0 && (!agents.x || !agents.y)) throw InputError("the agents need both x and y");
  const auto agent_in = [&](std::size_t slot) {
    if (agents.present && agents.present[slot] == 0) return Agent{};
    const auto value = [&](const Numbers& field) { return field ? field[slot] : 0; };
    return Agent{{agents.x[slot], agents.y[slot]},
                 value(agents.body),
                 1,
                 value(agents.elevation),
                 value(agents.height)};
  };
  for_each_element("agents", agents.count, [&](std::size_t slot) { validate(agent_in(slot)); });
  for (Slot slot = 0; slot < agents.count; ++slot) {
    const Agent agent = agent_in(slot);
    tracker.set_body(slot, agent.body, agent.height);
  }
}

}  // namespace

hitgrid_status hitgrid_tracker_create(const hitgrid_areas* areas, double margin, hitgrid_tracker** tracker,
                                      hitgrid_error* error) {
  return guarded(error, [&] {
    required(tracker, "tracker") = nullptr;
    *tracker = new hitgrid_tracker{AreaTracker(required(areas, "areas").map, margin), {}};
  });
}

void hitgrid_tracker_destroy(hitgrid_tracker* tracker) { delete tracker; }

hitgrid_status hitgrid_tracker_move(hitgrid_tracker* tracker, uint32_t slot, double x, double y,
                                    const double* elevation, hitgrid_events* events, hitgrid_error* error) {
  return guarded(error, [&] {
    track(tracker, events, [&](AreaTracker& ours, auto& raised) {
      ours.move(slot, {x, y}, elevation_at(elevation, 0), raised);
    });
  });
}

hitgrid_status hitgrid_tracker_teleport(hitgrid_tracker* tracker, uint32_t slot, double x, double y,
                                        const double* elevation, hitgrid_events* events,
                                        hitgrid_error* error) {
  return guarded(error, [&] {
    track(tracker, events, [&](AreaTracker& ours, auto& raised) {
      ours.teleport(slot, {x, y}, elevation_at(elevation, 0), raised);
    });
  });
}

hitgrid_status hitgrid_tracker_remove(hitgrid_tracker* tracker, uint32_t slot, hitgrid_events* events,
                                      hitgrid_error* error) {
  return guarded(error, [&] {
    track(tracker, events, [&](AreaTracker& ours, auto& raised) { ours.remove(slot, raised); });
  });
}

hitgrid_status hitgrid_tracker_set_body(hitgrid_tracker* tracker, uint32_t slot, double body, double height,
                                        hitgrid_error* error) {
  return guarded(error, [&] { required(tracker, "tracker").areas.set_body(slot, body, height); });
}

hitgrid_status hitgrid_tracker_update(hitgrid_tracker* tracker, const hitgrid_agents* agents,
                                      hitgrid_events* events, hitgrid_error* error) {
  return guarded(error, [&] {
    const AgentArrays arrays = agent_arrays_of(agents);
    track(tracker, events, [&](AreaTracker& ours, auto& raised) {
      if (arrays.body || arrays.height) set_bodies(ours, arrays);
      ours.update(arrays.count, arrays.x, arrays.y, arrays.elevation, raised, arrays.present);
    });
  });
}

hitgrid_status hitgrid_tracker_reload(hitgrid_tracker* tracker, const hitgrid_areas* areas,
                                      hitgrid_error* error) {
  return guarded(error, [&] { required(tracker, "tracker").areas.reload(required(areas, "areas").map); });
}

hitgrid_status hitgrid_tracker_areas_of(const hitgrid_tracker* tracker, uint32_t slot, uint64_t* ids,
                                        uint32_t room, uint32_t* count, hitgrid_error* error) {
  return guarded(error, [&] {
    std::vector<AreaIndex> found;
    required(tracker, "tracker").areas.areas_of(slot, found);
    write_area_ids(tracker->areas.map(), found, array_of(ids, room, "ids"));
    required(count, "count") = static_cast<std::uint32_t>(found.size());
  });
}

hitgrid_status hitgrid_tracker_agents_in(const hitgrid_tracker* tracker, uint64_t id, uint32_t* slots,
                                         uint32_t room, uint32_t* count, hitgrid_error* error) {
  return guarded(error, [&] {
    const AreaIndex area = required(tracker, "tracker").areas.map().find(id);
    if (area == no_area) throw InputError("there is no area with the id " + std::to_string(id));
    std::vector<Slot> found;
    tracker->areas.agents_in(area, found);
    write_slots(found, slots, room, count);
  });
}

hitgrid_status hitgrid_tracker_memory_bytes(const hitgrid_tracker* tracker, uint64_t* bytes,
                                            hitgrid_error* error) {
  return guarded(error,
                 [&] { required(bytes, "bytes") = required(tracker, "tracker").areas.memory_bytes(); });
}
