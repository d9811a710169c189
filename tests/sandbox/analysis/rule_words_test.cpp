#include <gtest/gtest.h>

#include "analysis/explain/explanation.hpp"
#include "support/random_walls.hpp"

namespace hitgrid::sandbox {
namespace {

std::string words_on(const Cast& cast, const Agent& agent, const CastWalls& walls = {}) {
  return reason_for(cast, 0, {&agent, 1}, {}, walls);
}

TEST(RuleWords, NameTheWallAndTheHeight) {
  const io::MapWalls set({{Wall::segment({5, -5}, {5, 5}), "12"}});
  const CastWalls walls{&set};
  EXPECT_EQ(words_on({Shape::circle(10)}, {{8, 0}}, walls),
            "missed: the line from the cast goes through wall 12");
  Cast thrown{.shape = Shape::circle(10), .aim = Vec2{9, 0}, .range = 20};
  EXPECT_EQ(words_on(thrown, {{2, 0}}, walls),
            "missed: the line from where the throw lands goes through wall 12");
  thrown.sight = Sight::path;
  EXPECT_EQ(words_on(thrown, {{8, 0}}, walls), "missed: wall 12 stops the throw before it lands");
  EXPECT_EQ(words_on({Shape::shot(20, 1)}, {{12, 0}}, walls),
            "missed: wall 12 stops the shot before it gets there");
  EXPECT_EQ(words_on({.shape = Shape::circle(10), .elevation = 6, .below = 2}, {.height = 1.5}),
            "missed: its head is 4.5 below the cast, which is 2.5 out of reach");
}

TEST(RuleWords, SayWhereATileLineDiffers) {
  const io::MapWalls set({{test::grid_from_rows({".#", "#."}), "cave"}});
  const Agent agent{{1.5, 1.5}};
  const Explanation why = explain({Shape::circle(3), {0.5, 0.5}}, 0, {&agent, 1},
                                  routine_of(Algorithm::exact), {}, {&set}, TileLine::bresenham);
  EXPECT_EQ(why.ruling.reason, Reason::wall);
  EXPECT_TRUE(
      why.routine_reason.starts_with("hit by exact with bresenham only: its line passes wall cave at tile"))
      << why.routine_reason;
}

TEST(RuleWords, GiveTheGamesRuleAndTheOffsets) {
  Cast cast{.shape = Shape::circle(10), .bodies = Bodies::none};
  EXPECT_EQ(words_on(cast, {{11, 0}, 3}), "missed: 1 beyond the rim; bodies do not count");
  cast.bodies = Bodies::reach;
  cast.extra_reach = 1.5;
  EXPECT_EQ(words_on(cast, {{14, 0}, 3}),
            "hit: 0.5 inside the rim; the radius is 14.5 with its body and the extra reach");
  EXPECT_EQ(words_on({.shape = Shape::circle(2), .facing_offset = 180, .forward_offset = 5}, {}),
            "missed: 3 beyond the rim; the shape is turned by 180 degrees and moved 5 ahead");
}

TEST(RuleWords, FollowSpheresShotsAndChains) {
  EXPECT_EQ(words_on({Shape::sphere(4)}, {.position = {3, 0}, .elevation = 4}),
            "missed: 1 outside the sphere, with its feet 4 above the centre");
  // The farther centre is touched first.
  const std::vector<Agent> line{{{10, 0}}, {{12, 0}, 5}};
  const Cast bolt{.shape = Shape::shot(20, 1), .limit = 1};
  EXPECT_EQ(reason_for(bolt, 1, line, {}), "hit: the shot touches it after flying 6");
  EXPECT_EQ(reason_for(bolt, 0, line, {}),
            "dropped by limit 1: the shot touches it after flying 9, but others come first");

  const std::vector<Agent> row{{{4, 0}}, {{12, 0}}, {{20, 0}}, {{-7, 0}}, {{12, 13}}};
  const Cast chain{.shape = Shape::chain(10), .limit = 2};
  EXPECT_EQ(reason_for(chain, 1, row, {}), "hit as link 2 of 2: 2 inside the rim");
  EXPECT_EQ(reason_for(chain, 2, row, {}), "dropped by limit 2: one more link would reach it");
  EXPECT_EQ(reason_for(chain, 3, row, {}), "missed: link 1 reaches it, but takes a nearer agent");
  EXPECT_EQ(reason_for(chain, 4, row, {}), "missed: link 2 comes nearest, and it stands 5.26 beyond the rim");
}

}  // namespace
}  // namespace hitgrid::sandbox
