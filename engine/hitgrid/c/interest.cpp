#include <hitgrid/c/boundary.hpp>
#include <hitgrid/c/events.hpp>
#include <hitgrid/sync/interest.hpp>
#include <hitgrid/sync/observers.hpp>

using namespace hitgrid;
using namespace hitgrid::c;

struct hitgrid_interest {
  InterestManager manager;
};

struct hitgrid_observers {
  ObserverInterest manager;
};

namespace {

View view_of(const hitgrid_view& view) {
  return {choice_of(view.kind, ViewKind::blocks, "kind"),
          view.radius,
          {view.block_width, view.block_height != 0 ? view.block_height : view.block_width},
          view.margin};
}

Observer observer_of(const hitgrid_observer& observer) {
  check_flags(observer.flags, HITGRID_HAS_MASK);
  return {observer.radius, observer.margin, observer.flags != 0 ? observer.mask : all_layers,
          observer.require_mask, observer.exclude_mask};
}

template <class Manager>
void add_tick(Manager& manager, hitgrid_events& events) {
  const auto changes = manager.tick();
  for (const auto [viewer, agent] : changes.left) events.queue.push_back({viewer, agent, false});
  for (const auto [viewer, agent] : changes.entered) events.queue.push_back({viewer, agent, true});
}

}  // namespace

hitgrid_status hitgrid_interest_create(const hitgrid_view* view, hitgrid_interest** interest,
                                       hitgrid_error* error) {
  return guarded(error, [&] {
    required(interest, "interest") = nullptr;
    *interest = new hitgrid_interest{InterestManager(view_of(read_struct(view, "view")))};
  });
}

void hitgrid_interest_destroy(hitgrid_interest* interest) { delete interest; }

hitgrid_status hitgrid_interest_set(hitgrid_interest* interest, uint32_t slot, double x, double y,
                                    hitgrid_error* error) {
  return guarded(error, [&] { required(interest, "interest").manager.set(slot, {x, y}); });
}

hitgrid_status hitgrid_interest_remove(hitgrid_interest* interest, uint32_t slot, hitgrid_error* error) {
  return guarded(error, [&] { required(interest, "interest").manager.remove(slot); });
}

hitgrid_status hitgrid_interest_assign(hitgrid_interest* interest, const hitgrid_agents* agents,
                                       hitgrid_error* error) {
  return guarded(error, [&] {
    const AgentArrays arrays = agent_arrays_of(agents);
    required(interest, "interest").manager.assign(arrays.count, arrays.x, arrays.y, arrays.present);
  });
}

hitgrid_status hitgrid_interest_tick(hitgrid_interest* interest, hitgrid_events* events,
                                     hitgrid_error* error) {
  return guarded(error,
                 [&] { add_tick(required(interest, "interest").manager, required(events, "events")); });
}

hitgrid_status hitgrid_interest_in_view(const hitgrid_interest* interest, uint32_t slot, uint32_t* slots,
                                        uint32_t room, uint32_t* count, hitgrid_error* error) {
  return guarded(error, [&] {
    std::vector<Slot> found;
    required(interest, "interest").manager.in_view(slot, found);
    write_slots(found, slots, room, count);
  });
}

hitgrid_status hitgrid_interest_memory_bytes(const hitgrid_interest* interest, uint64_t* bytes,
                                             hitgrid_error* error) {
  return guarded(error,
                 [&] { required(bytes, "bytes") = required(interest, "interest").manager.memory_bytes(); });
}

hitgrid_status hitgrid_observers_create(hitgrid_observers** observers, hitgrid_error* error) {
  return guarded(error, [&] {
    required(observers, "observers") = nullptr;
    *observers = new hitgrid_observers;
  });
}

void hitgrid_observers_destroy(hitgrid_observers* observers) { delete observers; }

hitgrid_status hitgrid_observers_set(hitgrid_observers* observers, uint32_t slot, double x, double y,
                                     double body, uint32_t layers, hitgrid_error* error) {
  return guarded(error, [&] { required(observers, "observers").manager.set(slot, {{x, y}, body, layers}); });
}

hitgrid_status hitgrid_observers_move(hitgrid_observers* observers, uint32_t slot, double x, double y,
                                      hitgrid_error* error) {
  return guarded(error, [&] { required(observers, "observers").manager.move(slot, {x, y}); });
}

hitgrid_status hitgrid_observers_remove(hitgrid_observers* observers, uint32_t slot, hitgrid_error* error) {
  return guarded(error, [&] { required(observers, "observers").manager.remove(slot); });
}

hitgrid_status hitgrid_observers_assign(hitgrid_observers* observers, const hitgrid_agents* agents,
                                        hitgrid_error* error) {
  return guarded(error, [&] { required(observers, "observers").manager.assign(agent_arrays_of(agents)); });
}

hitgrid_status hitgrid_observers_observe(hitgrid_observers* observers, const hitgrid_observer* list,
                                         uint32_t count, hitgrid_error* error) {
  return guarded(error, [&] {
    ObserverInterest& manager = required(observers, "observers").manager;
    for_each_element("list", count, [&](std::size_t index) {
      const hitgrid_observer observer = read_struct(list, "list", index);
      manager.observe(observer.slot, observer_of(observer));
    });
  });
}

hitgrid_status hitgrid_observers_stop(hitgrid_observers* observers, uint32_t slot, hitgrid_error* error) {
  return guarded(error, [&] { required(observers, "observers").manager.stop_observing(slot); });
}

hitgrid_status hitgrid_observers_tick(hitgrid_observers* observers, hitgrid_events* events,
                                      hitgrid_error* error) {
  return guarded(error,
                 [&] { add_tick(required(observers, "observers").manager, required(events, "events")); });
}

hitgrid_status hitgrid_observers_in_view(const hitgrid_observers* observers, uint32_t slot, uint32_t* slots,
                                         uint32_t room, uint32_t* count, hitgrid_error* error) {
  return guarded(error, [&] {
    std::vector<Slot> found;
    required(observers, "observers").manager.in_view(slot, found);
    write_slots(found, slots, room, count);
  });
}

hitgrid_status hitgrid_observers_of(const hitgrid_observers* observers, uint32_t slot, uint32_t* slots,
                                    uint32_t room, uint32_t* count, hitgrid_error* error) {
  return guarded(error, [&] {
    std::vector<Slot> found;
    required(observers, "observers").manager.observers_of(slot, found);
    write_slots(found, slots, room, count);
  });
}

hitgrid_status hitgrid_observers_memory_bytes(const hitgrid_observers* observers, uint64_t* bytes,
                                              hitgrid_error* error) {
  return guarded(error,
                 [&] { required(bytes, "bytes") = required(observers, "observers").manager.memory_bytes(); });
}
