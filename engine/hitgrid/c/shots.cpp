#include <hitgrid/c/boundary.hpp>
#include <hitgrid/hits/shot.hpp>

using namespace hitgrid;
using namespace hitgrid::c;

struct hitgrid_shot {
  std::shared_ptr<const Walls> walls;
  Shot shot;
  std::vector<Touch> touches;
};

hitgrid_status hitgrid_shot_create(const hitgrid_cast* cast, const hitgrid_walls* walls, hitgrid_shot** shot,
                                   hitgrid_error* error) {
  return guarded(error, [&] {
    required(shot, "shot") = nullptr;
    const std::shared_ptr<const Walls> kept = walls != nullptr ? walls->walls : nullptr;
    const hitgrid_cast theirs = read_struct(cast, "cast");
    if (theirs.rewind != 0)
      throw InputError("a shot in flight meets the agents as they are, so it takes no rewind");
    *shot = new hitgrid_shot{kept, Shot(cast_of(theirs), kept.get()), {}};
  });
}

void hitgrid_shot_destroy(hitgrid_shot* shot) { delete shot; }

hitgrid_status hitgrid_shots_advance(hitgrid_shot* const* shots, uint32_t count, const hitgrid_agents* before,
                                     const hitgrid_index* now, double seconds, const hitgrid_query* options,
                                     hitgrid_error* error) {
  return guarded(error, [&] {
    const auto list = array_of(shots, count, "shots");
    for (const hitgrid_shot* shot : list) required(shot, "a shot");
    const AgentMoves moves(agent_arrays_of(before), required(now, "now").agents, seconds);
    const QueryOptions theirs = options_of(options);
    QueryOptions ours = theirs;
    std::size_t number = 0;
    if (theirs.accept)
      ours.accept = [&](std::size_t /*cast*/, Slot slot) { return theirs.accept(number, slot); };
    for (; number < list.size(); ++number) {
      list[number]->touches.clear();
      list[number]->shot.advance(moves, list[number]->touches, ours);
    }
  });
}

hitgrid_status hitgrid_shot_state(const hitgrid_shot* shot, hitgrid_flight* flight, hitgrid_error* error) {
  return guarded(error, [&] {
    const Vec2 centre = required(shot, "shot").shot.centre();
    write_struct(flight, "flight",
                 {.done = shot->shot.done() ? 1U : 0U,
                  .x = centre.x,
                  .y = centre.y,
                  .touch_count = static_cast<std::uint32_t>(shot->touches.size())});
  });
}

hitgrid_status hitgrid_shot_touch(const hitgrid_shot* shot, uint32_t number, hitgrid_touch* touch,
                                  hitgrid_error* error) {
  return guarded(error, [&] {
    if (number >= required(shot, "shot").touches.size()) {
      throw InputError("the shot's last tick had no touch number " + std::to_string(number));
    }
    const Touch& ours = shot->touches[number];
    const Vec2 point = ours.point(shot->shot.flight().cast().shape.radius);
    write_struct(touch, "touch", {.slot = ours.slot, .time = ours.time, .x = point.x, .y = point.y});
  });
}
