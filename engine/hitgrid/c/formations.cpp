#include <algorithm>
#include <hitgrid/c/boundary.hpp>
#include <hitgrid/formation/assignment.hpp>
#include <hitgrid/formation/formation.hpp>

using namespace hitgrid;
using namespace hitgrid::c;

hitgrid_status hitgrid_formation_slots(const hitgrid_formation* formation, uint32_t count, double* points,
                                       hitgrid_error* error) {
  return guarded(error, [&] {
    const hitgrid_formation theirs = read_struct(formation, "formation");
    check_choice(theirs.reserved, 0, "reserved");
    Formation ours{.pattern = choice_of(theirs.pattern, Pattern::custom, "pattern")};
    if (theirs.spacing != 0) ours.spacing = theirs.spacing;
    for (const Vec2 offset : points_of(theirs.offsets, theirs.offset_count, "offsets")) {
      ours.offsets.push_back({offset.x, offset.y});
    }
    auto next = array_of(points, 2 * std::size_t{count}, "points").begin();
    for (const Vec2 slot : slot_positions(ours, {{theirs.x, theirs.y}, theirs.facing}, count)) {
      *next++ = slot.x;
      *next++ = slot.y;
    }
  });
}

hitgrid_status hitgrid_formation_assign(const double* members, const double* slots, uint32_t count,
                                        uint32_t* takers, hitgrid_error* error) {
  return guarded(error, [&] {
    const auto answers = array_of(takers, count, "takers");
    std::ranges::copy(assign_slots(points_of(members, count, "members"), points_of(slots, count, "slots")),
                      answers.begin());
  });
}
