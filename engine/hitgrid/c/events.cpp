#include <algorithm>
#include <hitgrid/c/boundary.hpp>
#include <hitgrid/c/events.hpp>

using namespace hitgrid;
using namespace hitgrid::c;

hitgrid_status hitgrid_events_create(hitgrid_events** events, hitgrid_error* error) {
  return guarded(error, [&] {
    required(events, "events") = nullptr;
    *events = new hitgrid_events;
  });
}

void hitgrid_events_destroy(hitgrid_events* events) { delete events; }

hitgrid_status hitgrid_events_count(const hitgrid_events* events, uint64_t* count, hitgrid_error* error) {
  return guarded(error, [&] {
    const hitgrid_events& ours = required(events, "events");
    required(count, "count") = ours.queue.size() - ours.taken;
  });
}

hitgrid_status hitgrid_events_take(hitgrid_events* events, uint8_t* kinds, uint32_t* slots, uint64_t* places,
                                   uint64_t room, uint64_t* count, hitgrid_error* error) {
  return guarded(error, [&] {
    auto& [queue, taken] = required(events, "events");
    const std::size_t wanted = std::min<std::uint64_t>(room, queue.size() - taken);
    required(count, "count") = wanted;
    for (std::size_t index = 0; index < wanted; ++index) {
      const hitgrid_events::Event& event = queue[taken++];
      if (kinds != nullptr) kinds[index] = event.enters ? HITGRID_ENTER : HITGRID_LEAVE;
      if (slots != nullptr) slots[index] = event.slot;
      if (places != nullptr) places[index] = event.place;
    }
    // Waiting for half keeps the cost of small takes in proportion.
    if (2 * taken < queue.size()) return;
    queue.erase(queue.begin(), queue.begin() + static_cast<std::ptrdiff_t>(taken));
    taken = 0;
  });
}
