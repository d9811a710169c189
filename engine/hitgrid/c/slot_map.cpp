#include <algorithm>
#include <hitgrid/c/boundary.hpp>
#include <hitgrid/hits/slot_map.hpp>

using namespace hitgrid;
using namespace hitgrid::c;

struct hitgrid_slot_map {
  SlotMap slots;
};

namespace {

template <class Map, class Action>
hitgrid_status for_each_id(Map* map, const uint64_t* ids, uint32_t count, uint32_t* slots,
                           hitgrid_error* error, Action action) {
  return guarded(error, [&] {
    auto& ours = required(map, "map").slots;
    std::ranges::transform(array_of(ids, count, "ids"), array_of(slots, count, "slots").begin(),
                           [&](uint64_t id) { return (ours.*action)(id); });
  });
}

}  // namespace

hitgrid_status hitgrid_slot_map_create(double hold, hitgrid_slot_map** map, hitgrid_error* error) {
  return guarded(error, [&] {
    required(map, "map") = nullptr;
    *map = new hitgrid_slot_map{SlotMap(hold)};
  });
}

void hitgrid_slot_map_destroy(hitgrid_slot_map* map) { delete map; }

hitgrid_status hitgrid_slot_map_set_time(hitgrid_slot_map* map, double time, hitgrid_error* error) {
  return guarded(error, [&] { required(map, "map").slots.set_time(time); });
}

hitgrid_status hitgrid_slot_map_add(hitgrid_slot_map* map, const uint64_t* ids, uint32_t count,
                                    uint32_t* slots, hitgrid_error* error) {
  return for_each_id(map, ids, count, slots, error, &SlotMap::add);
}

hitgrid_status hitgrid_slot_map_find(const hitgrid_slot_map* map, const uint64_t* ids, uint32_t count,
                                     uint32_t* slots, hitgrid_error* error) {
  return for_each_id(map, ids, count, slots, error, &SlotMap::find);
}

hitgrid_status hitgrid_slot_map_remove(hitgrid_slot_map* map, const uint64_t* ids, uint32_t count,
                                       uint32_t* slots, hitgrid_error* error) {
  return for_each_id(map, ids, count, slots, error, &SlotMap::remove);
}

hitgrid_status hitgrid_slot_map_ids(const hitgrid_slot_map* map, const uint64_t** ids, uint32_t* count,
                                    hitgrid_error* error) {
  return guarded(error, [&] {
    const std::span<const std::uint64_t> ours = required(map, "map").slots.ids();
    required(ids, "ids") = ours.data();
    required(count, "count") = static_cast<std::uint32_t>(ours.size());
  });
}
