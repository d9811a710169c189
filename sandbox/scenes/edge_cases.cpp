#include "scenes/edge_cases.hpp"

#include <hitgrid/formation/formation.hpp>
#include <hitgrid/geometry/angle.hpp>

namespace hitgrid::sandbox {
namespace {

using Cases = std::vector<GalleryCase>;

Agent at(double x, double y, double body = 0) { return {{x, y}, body}; }

/// By its bearing and distance from the origin.
Agent toward(double bearing, double reach, double body = 0) { return {direction_of(bearing) * reach, body}; }

Cast facing(double degrees, const Shape& shape, Vec2 position = {}) {
  return {.shape = shape, .position = position, .facing = degrees};
}

std::vector<Cast> four_ways(double first, const Shape& shape) {
  return {facing(first, shape), facing(first + 90, shape), facing(first + 180, shape),
          facing(first + 270, shape)};
}

Cases openings() {
  return {
      {"fan-across-zero",
       "This fan runs from 325 degrees to 55. A test that compares bearings without wrapping loses the part "
       "below 0.",
       {facing(10, Shape::fan(100, 90))},
       {toward(40, 70), toward(10, 50), toward(355, 85), toward(335, 60), toward(70, 70), toward(310, 70)},
       {{0, 1, 2, 3}},
       "wrong-no-wrap"},
      {"fan-of-0",
       "A fan of 0 degrees is a line segment. It hits what lies on it and bodies that touch it, and nothing "
       "behind it or past its tip.",
       {facing(30, Shape::fan(100, 0))},
       {toward(30, 40), toward(30, 100), toward(35, 70, 8), toward(25, 55), toward(210, 40), toward(30, 125)},
       {{0, 1, 2}},
       "wrong-no-radius"},
      {"fan-of-180",
       "A fan of 180 degrees is half a disc, with both edges on one line. The angle is the full opening: 90 "
       "to "
       "each side.",
       {facing(90, Shape::fan(100, 180))},
       {at(70, 0), at(-70, 0), at(0, 60), at(40, -5), at(-40, -5), at(0, -60)},
       {{0, 1, 2}},
       "wrong-half-angle"},
      {"fan-of-270",
       "Past 180 degrees a fan is no longer convex. An agent need be inside only one of its edges, and only "
       "the "
       "quarter behind is safe.",
       {facing(180, Shape::fan(100, 270))},
       {toward(180, 60), toward(90, 60), toward(55, 70), toward(305, 70), toward(35, 70), toward(0, 60),
        toward(325, 70)},
       {{0, 1, 2, 3}},
       "wrong-half-angle"},
      {"fan-of-360",
       "A fan of 360 degrees is a disc. It has no seam straight behind, and 360 must not be reduced to 0.",
       {facing(0, Shape::fan(100, 360))},
       {toward(0, 60), toward(90, 60), toward(180, 60), toward(225, 80), toward(300, 60), toward(180, 115)},
       {{0, 1, 2, 3, 4}},
       "wrong-full-turn"},
  };
}

Cases directions() {
  return {
      {"four-axes",
       "The same fan along each axis must hit the same pattern. Slopes divide by 0 here, and bearings have "
       "their seams.",
       four_ways(0, Shape::fan(100, 40)),
       {at(60, 0), toward(345, 85), at(0, 60), toward(75, 85), at(-60, 0), toward(165, 85), at(0, -60),
        toward(255, 85), at(50, 50), at(-50, 50), at(-50, -50), at(50, -50)},
       {{0, 1}, {2, 3}, {4, 5}, {6, 7}},
       "wrong-no-wrap"},
      {"four-diagonals",
       "On a diagonal the unit vector is (0.707, 0.707). Held in integers it is (0, 0), and these fans hit "
       "nobody.",
       four_ways(45, Shape::fan(100, 40)),
       {at(40, 40), at(70, 70), at(-40, 40), at(-70, 70), at(-40, -40), at(-70, -70), at(40, -40),
        at(70, -70), at(70, 0), at(0, 70), at(-70, 0), at(0, -70)},
       {{0, 1}, {2, 3}, {4, 5}, {6, 7}},
       "wrong-integer-direction"},
      {"aiming-at-oneself",
       "A cast aimed at its own position faces 0. Normalising that offset would divide by 0.",
       {{.shape = Shape::rect(100, 40), .position = {30, 10}, .aim = Vec2{30, 10}}},
       {at(30, 10), at(90, 20), at(30, 70), at(-30, 10), at(30, -50)},
       {{0, 1}},
       "wrong-rect-behind"},
      {"behind-the-caster",
       "A rect reaches only as far back as it is told to, here 20. The distance along the facing has a sign.",
       {facing(30, Shape::rect(120, 50, 20))},
       {toward(30, 80), toward(210, 15), toward(210, 30), toward(205, 90)},
       {{0, 1}},
       "wrong-rect-behind"},
      {"beside-a-rect",
       "A rect 60 wide reaches 30 to each side.",
       {facing(0, Shape::rect(150, 60))},
       {at(50, 25), at(100, -25), at(75, 30), at(50, 40), at(100, -55), at(75, 70)},
       {{0, 1, 2}},
       "wrong-rect-width"},
  };
}

Cases borders() {
  return {
      {"on-the-apex",
       "An agent on the apex has no bearing, and is hit. Just behind it, only a body is.",
       {facing(90, Shape::fan(100, 60))},
       {at(0, 0), at(0, 50), at(0, -8), at(-9, -12, 16), at(30, -20, 10)},
       {{0, 1, 3}},
       "wrong-apex-nan"},
      {"on-the-edge",
       "The edges of a fan of 45 degrees lie 22.5 to each side, and count as hits. In integers, half of 45 "
       "is "
       "22.",
       {facing(90, Shape::fan(200, 45))},
       {toward(67.5, 100), toward(112.5, 100), toward(67.75, 180), toward(112.25, 180), toward(67, 140),
        toward(113, 140), at(0, 120)},
       {{0, 1, 2, 3, 6}},
       "wrong-integer-half-angle"},
      {"on-the-arc",
       "Three agents stand on the arc, 0.0000005 beyond it and 0.000002 beyond it. The tolerance is "
       "0.000001, "
       "so the third is missed. Zoom in to see.",
       {facing(90, Shape::fan(100, 90))},
       {at(60, 80), at(0, 100.0000005), toward(115, 100.000002), at(0, 60), at(20, 130)},
       {{0, 1, 3}},
       "wrong-no-radius"},
      {"on-the-corner",
       "A corner counts, and a body meets it at a round distance. Growing the rect by the body would also "
       "hit "
       "the agent off the lower corner.",
       {facing(0, Shape::rect(120, 60))},
       {at(120, 30), at(-9, 42, 15), at(132, -42, 15), at(0, -30), at(60, 0)},
       {{0, 1, 3, 4}},
       "wrong-no-bodies"},
      {"in-the-hole",
       "The hole of a ring is safe, unless a body reaches the inner rim.",
       {facing(0, Shape::ring(100, 60))},
       {at(0, 0), at(-60, 0), at(0, 80), at(45, 0, 20), at(0, -35, 20)},
       {{1, 2, 3}},
       "wrong-no-bodies"},
      {"giant-body",
       "The giant's centre is far outside the fan and many cells away, yet its body is hit. A grid must find "
       "it "
       "without widening every query.",
       {facing(0, Shape::fan(100, 60))},
       {at(60, 0), at(50, 270, 250), at(380, -130, 250), at(-30, -30, 10)},
       {{0, 1}},
       "wrong-no-bodies"},
  };
}

Cases places() {
  return {
      {"negative-coordinates",
       "Below 0, truncation rounds up. An agent filed that way sits one cell beyond where the query looks.",
       {facing(0, Shape::circle(65), {-150, -150})},
       {at(-150, -150), at(-90, -150), at(-150, -92), at(-205, -150), at(-150, -210), at(-90, -90)},
       {{0, 1, 2, 3, 4}},
       "wrong-truncation"},
      {"on-a-cell-border",
       "A cell's lower border belongs to it, so x = -20 and x = -0.5 are in column -1, and x = 0 in column "
       "0.",
       {facing(0, Shape::rect(59.75, 80), {-60, 0})},
       {at(-60, 0), at(-40, 40), at(-20, -20), at(-0.5, 20), at(-10, -10), at(0, -20), at(20, 0)},
       {{0, 1, 2, 3, 4}},
       "wrong-truncation"},
      {"far-coordinates",
       "At x = 9,000,000 a float moves in steps of 1, yet 0.000002 beyond the far end must still be a miss.",
       {facing(0, Shape::rect(100, 40), {9e6, 9e6})},
       {at(9'000'100, 9'000'010), at(9'000'100.000002, 8'999'990), at(9'000'050, 9'000'019.75),
        at(9'000'025, 9'000'020.25), at(9'000'075, 8'999'970)},
       {{0, 2}},
       "wrong-floats"},
      {"far-apart",
       "The square of 46,341 does not fit in 32 bits. It turns negative, and so passes any radius test.",
       {facing(0, Shape::circle(20'000))},
       {at(10'000, 5'000), at(30'000, 0), at(46'340, 0), at(0, 46'341), at(-40'000, 35'000)},
       {{0}},
       "wrong-overflow"},
      {"end-of-range",
       "Both throws have a range of 150. The upper one is aimed exactly that far and lands; the lower one is "
       "aimed 0.00001 farther and hits nothing.",
       {{.shape = Shape::circle(40), .aim = Vec2{120, 90}, .range = 150},
        {.shape = Shape::circle(40), .aim = Vec2{120.000008, -90.000006}, .range = 150}},
       {at(120, 90), at(144, 114), at(75, 90, 10), at(120, -90), at(100, -75), at(20, 0)},
       {{0, 1, 2}, {}},
       "wrong-no-bodies"},
      {"tie-under-a-limit",
       "A limit of 2 keeps the nearest agent and, of two at one distance, the lower id. The caster takes no "
       "place.",
       {{.shape = Shape::fan(100, 120), .caster = 0, .limit = 2}},
       {at(0, 0), at(40, -30), at(40, 30), at(30, 0), at(80, 10)},
       {{1, 3}},
       "wrong-no-wrap"},
  };
}

Cases squads() {
  std::vector<Agent> members;
  for (const Vec2 slot : slot_positions({.spacing = 1.4}, {{4.5, 6.7}, 90}, 10)) members.push_back({slot});
  return {
      {"slots-in-integers",
       "Ten stand staggered, 1.4 apart, on a grid of 1. Truncated to integers, each slot slides to its "
       "cell's "
       "corner: the squad goes lopsided, and this beam catches other members.",
       {facing(90, Shape::rect(6.6, 2.9), {5.65, 1.2})},
       members,
       {{0, 4, 5, 9}},
       "wrong-integer-slots",
       {1, 1}},
  };
}

Cases shots() {
  return {
      {"shot-tunnels",
       "This shot flies 60 in each of 20 ticks a second. Tested only where it is at each tick, it skips "
       "whoever stands between.",
       {{.shape = Shape::shot(300, 4), .speed = 1200}},
       {at(60, 0, 8), at(90, 4, 8), at(150, -6, 6), at(182, 0, 6), at(240, 40, 8)},
       {{0, 1, 2, 3}},
       "wrong-shot-tunnels"},
      {"shot-first-body",
       "A bolt stops at the first body that it touches. The large agent is touched first, though the small "
       "one's centre is nearer.",
       {{.shape = Shape::shot(260, 4), .limit = 1}},
       {at(110, 10, 8), at(125, -45, 49), at(220, 0, 8)},
       {{1}},
       "wrong-shot-nearest"},
  };
}

}  // namespace

std::span<const GalleryCase> gallery() {
  static const Cases all = [] {
    Cases joined;
    for (const Cases& group : {openings(), directions(), borders(), places(), squads(), shots()}) {
      joined.insert(joined.end(), group.begin(), group.end());
    }
    return joined;
  }();
  return all;
}

}  // namespace hitgrid::sandbox
