#include <algorithm>
#include <hitgrid/c/boundary.hpp>
#include <hitgrid/probes/probes.hpp>
#include <string>

using namespace hitgrid;
using namespace hitgrid::c;

hitgrid_status hitgrid_probes(const hitgrid_cast* cast, const hitgrid_method* method,
                              const hitgrid_walls* walls, double* probes, uint32_t room, uint32_t* count,
                              hitgrid_error* error) {
  return guarded(error, [&] {
    constexpr std::size_t numbers_each = 5;
    const Cast ours = cast_of(read_struct(cast, "cast"));
    validate(ours);
    const AgentIndex checked(method_of(method));
    auto next = array_of(probes, numbers_each * room, "probes").begin();
    std::vector<Agent> found;
    add_probes(ours, {checked.method().grid.cell, true, walls != nullptr ? walls->walls.get() : nullptr},
               found);
    required(count, "count") = static_cast<std::uint32_t>(found.size());
    for (const Agent& probe : std::span(found).first(std::min<std::size_t>(room, found.size()))) {
      for (const double number :
           {probe.position.x, probe.position.y, probe.body, probe.elevation, probe.height})
        *next++ = number;
    }
  });
}

hitgrid_status hitgrid_border_name(const hitgrid_cast* cast, double x, double y, double body, char* letters,
                                   uint32_t room, hitgrid_error* error) {
  return guarded(error, [&] {
    const Cast ours = cast_of(read_struct(cast, "cast"));
    validate(ours);
    validate(Agent{{x, y}, body});
    const auto text = array_of(letters, room, "letters");
    const PlacedShape placed = PlacedCast(ours, landing_pose(ours)).shape_for(body);
    const Border border = border_of(placed.shape());
    const BorderName name =
        border.empty() ? BorderName{} : nearest_border_point(border, placed.to_local({x, y})).name;
    std::string words(name.words);
    if (name.number > 0) words.append(" ").append(std::to_string(name.number));
    if (room > 0) text[words.copy(text.data(), room - 1)] = '\0';
  });
}
