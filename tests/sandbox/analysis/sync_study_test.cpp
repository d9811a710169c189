#include <gtest/gtest.h>

#include <algorithm>

#include "analysis/sync/sync_study.hpp"
#include "analysis/sync/view_watch.hpp"
#include "support/movement_worlds.hpp"

namespace hitgrid::sandbox {
namespace {

TEST(ViewWatch, SeesWhomTheServersPositionsPutInView) {
  MovementWorld running(synced(300));
  for (const View view : {View::circle(45), View::blocks({30, 20})}) {
    ViewWatch watch;
    for (int step = 0; step < 60; ++step) {
      running.world.step({});
      watch.update(running.sync(), running.frame(), view, 4);
      const std::vector<Agent>& believed = running.frame().believed;
      std::vector<Slot> wanted;
      for (Slot other = 0; other < believed.size(); ++other) {
        const Cell apart =
            cell_of(believed[other].position, view.block) - cell_of(believed[4].position, view.block);
        const bool seen = view.kind == ViewKind::circle
                              ? distance(believed[other].position, believed[4].position) <= 45
                              : std::abs(apart.x) <= 1 && std::abs(apart.y) <= 1;
        if (seen && other != 4) wanted.push_back(other);
      }
      ASSERT_EQ(watch.seen(), wanted);
    }
    EXPECT_FALSE(watch.events().empty());
  }
}

SyncFindings findings_of(const Scene& scene) {
  SyncStudy study(scene, {});
  while (!study.done()) study.advance(100);
  return study.findings();
}

TEST(SyncStudy, CountsACastWithItsOwnRewindAndWindUp) {
  Scene scene = log_scene();
  scene.casts[0].time = *scene.moment_of(scene.casts[0]) + 0.25;
  scene.casts[0].timing = {.rewind = 0.75, .lands_after = 0.5};
  EXPECT_EQ(findings_of(scene).true_hits, 1U);
}

TEST(SyncStudy, CountsALogsTimedCasts) {
  const SyncFindings found = findings_of(log_scene());
  EXPECT_EQ(found.true_hits, 1U);
  const PolicyRow& cell = found.rows[static_cast<int>(SyncRule::cell)];
  EXPECT_EQ(cell.totals.updates, 3U);
  EXPECT_EQ(cell.missed, 1U);
  EXPECT_EQ(found.rows[static_cast<int>(SyncRule::every)].missed, 0U);
}

TEST(SyncStudy, MessagesGrowByTheSquareOfTheCrowd) {
  Scene scene = synced(120);
  scene.movement.sync.view.radius = 50;
  const SyncFindings found = findings_of(scene);
  EXPECT_EQ(found.seconds, 10);
  EXPECT_FALSE(found.sampled);
  ASSERT_EQ(found.growth.size(), 6U);
  const CrowdPoint& half = found.growth[2];
  const CrowdPoint& all = found.growth[5];
  EXPECT_EQ(half.agents, 60);
  EXPECT_EQ(all.agents, 120);
  EXPECT_NEAR(all.messages_to_all / half.messages_to_all, 4, 0.6);
  EXPECT_NEAR(all.messages / half.messages, 4, 0.8);
  EXPECT_LT(all.messages, all.messages_to_all / 4);
}

}  // namespace
}  // namespace hitgrid::sandbox
