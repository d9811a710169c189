#include <hitgrid/c/boundary.hpp>
#include <hitgrid/c/events.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/effects.hpp>

using namespace hitgrid;
using namespace hitgrid::c;

struct hitgrid_effects {
  EffectTracker tracker;
  std::vector<double> rewinds;  ///< By number.
  std::vector<EffectEvent> events;
};

hitgrid_status hitgrid_effects_create(hitgrid_effects** effects, hitgrid_error* error) {
  return guarded(error, [&] {
    required(effects, "effects") = nullptr;
    *effects = new hitgrid_effects;
  });
}

void hitgrid_effects_destroy(hitgrid_effects* effects) { delete effects; }

hitgrid_status hitgrid_effects_set(hitgrid_effects* effects, const uint32_t* numbers,
                                   const hitgrid_cast* casts, uint32_t count, hitgrid_error* error) {
  return guarded(error, [&] {
    hitgrid_effects& ours = required(effects, "effects");
    const auto list = array_of(numbers, count, "numbers");
    for_each_element("casts", count, [&](std::size_t index) {
      const hitgrid_cast cast = read_struct(casts, "casts", index);
      check_count("the number of effects", std::size_t{list[index]} + 1);
      check_size("rewind", cast.rewind);
      validate(cast_of(cast));
    });
    for (std::size_t index = 0; index < count; ++index) {
      const hitgrid_cast cast = read_struct(casts, "casts", index);
      if (list[index] >= ours.rewinds.size()) ours.rewinds.resize(std::size_t{list[index]} + 1);
      ours.tracker.set(list[index], cast_of(cast));
      ours.rewinds[list[index]] = cast.rewind;
    }
  });
}

hitgrid_status hitgrid_effects_remove(hitgrid_effects* effects, uint32_t number, hitgrid_error* error) {
  return guarded(error, [&] { required(effects, "effects").tracker.remove(number); });
}

hitgrid_status hitgrid_effects_remove_agent(hitgrid_effects* effects, uint32_t slot, hitgrid_error* error) {
  return guarded(error, [&] { required(effects, "effects").tracker.remove_agent(slot); });
}

hitgrid_status hitgrid_effects_update(hitgrid_effects* effects, const hitgrid_index* index,
                                      const hitgrid_query* options, hitgrid_events* events,
                                      hitgrid_error* error) {
  return guarded(error, [&] {
    hitgrid_effects& ours = required(effects, "effects");
    auto& queue = required(events, "events").queue;
    QueryOptions query = options_of(options);
    query.rewinds = ours.rewinds.data();
    ours.events.clear();
    ours.tracker.update(required(index, "index").agents, ours.events, query);
    for (const EffectEvent& event : ours.events)
      queue.push_back({event.effect, event.slot, event.kind == EffectEvent::Kind::enter});
  });
}

hitgrid_status hitgrid_effects_inside(const hitgrid_effects* effects, uint32_t number, uint32_t* slots,
                                      uint32_t room, uint32_t* count, hitgrid_error* error) {
  return guarded(
      error, [&] { write_slots(required(effects, "effects").tracker.inside(number), slots, room, count); });
}
