#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <hitgrid/geometry/random.hpp>

#include "analysis/answers/answering.hpp"
#include "analysis/cases/scene_conversion.hpp"
#include "analysis/inspect/agent_inspection.hpp"
#include "analysis/log/agent_history.hpp"
#include "analysis/log/cast_excerpt.hpp"
#include "analysis/log/log_scale.hpp"
#include "analysis/log/log_search.hpp"
#include "analysis/log/log_words.hpp"
#include "io/recording/recording.hpp"
#include "io/text/iso_time.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

io::Encounter log_of_tables(const std::string& tracks, const std::string& casts,
                            std::vector<io::WallRecord> walls = {}) {
  const io::TextFile tracks_file{"tracks.csv", tracks};
  const io::TextFile casts_file{"casts.csv", casts};
  const io::TextFile skills{"skills.csv", "skill,shape,radius\nNova,circle,10\nBig Nova,circle,20\n"};
  io::Notices notices;
  return io::read_encounter(
      {.tracks = &tracks_file,
       .casts = &casts_file,
       .skills = &skills,
       .walls = walls.empty() ? nullptr : std::make_shared<const io::MapWalls>(std::move(walls))},
      {}, notices);
}

/// Gorm stands at x = 0, behind a wall for those far below. Aria and 7 are elsewhere.
Scene small_fight() {
  io::Encounter log = log_of_tables(
      "time,id,x,y,body,name,team,map\n"
      "0,1,500,0,0.5,Aria,blue,keep\n200,1,500,0,0.5,,,keep\n"
      "0,2,0,0,0.5,Gorm,red,keep\n200,2,0,0,0.5,,,keep\n"
      "0,7,900,0,0.5,,red,keep\n200,7,900,0,0.5,,,cave\n",
      "id,time,skill,caster,x,y,map,mask\n"
      "1,149.7,Nova,1,5,0,keep,\n"   // Missed.
      "2,10,Nova,1,5,0,keep,\n"      // Hit.
      "3,20,Nova,7,11,0,keep,\n"     // Near.
      "4,30,Big Nova,,40,0,keep,\n"  // Wrongly hit.
      "5,40,Nova,1,14,0,keep,\n"     // Not near.
      "6,50,Nova,1,0,-8,keep,\n"     // Through the wall.
      "7,60,Nova,1,5,0,keep,\n"      // Spared.
      "8,70,Nova,2,0,0,keep,\n"      // His own.
      "9,80,Nova,1,0,0,dungeon,\n"   // On another map.
      "10,90,Nova,1,0,0,keep,0\n",   // Masked.
      {{.wall = Wall::segment({-1, -4}, {1, -4})}});
  io::Notices notices;
  const io::Answers answers =
      io::read_answers({"answers.csv", "cast,agent,spared\n2,2,\n4,2,\n7,2,dodged\n"}, log, {}, notices);
  return scene_of(std::move(log), &answers);
}

TEST(LogWords, TimesReadAsAClock) {
  EXPECT_EQ(clock_text(149.7), "2:29.7");
  EXPECT_EQ(clock_text(59.96), "1:00.0");
  EXPECT_EQ(clock_text(3725.05, 3), "1:02:05.050");
  EXPECT_EQ(clock_text(-1.5), "-0:01.5");
  EXPECT_EQ(clock_text(-0.01), "0:00.0");
  EXPECT_EQ(clock_text(1.7e12), "1700000000000 s");
  const double stamp = io::parse_iso_time("2026-03-04T09:02:29.7+02:00");
  EXPECT_EQ(clock_text(stamp), "07:02:29.7");
  EXPECT_EQ(date_text(stamp), "2026-03-04");
  EXPECT_EQ(date_text(149.7), "");
}

TEST(FaultLog, ReadsAsSentencesByTime) {
  const Scene scene = small_fight();
  FaultLog faults = FaultLog::of(scene);
  ASSERT_EQ(faults.all().size(), 2U);
  EXPECT_EQ(faults.all()[0].sentence(), "0:30.0, Big Nova 4 wrongly hit Gorm");
  EXPECT_EQ(faults.all()[1].sentence(), "2:29.7, Nova by Aria missed Gorm");
  EXPECT_EQ(cast_of(scene, faults.all()[1]), 0U);

  FaultLog late = faults;
  late.forget_before(100);
  EXPECT_NE(late.revision(), faults.revision());
  late.append(faults);
  ASSERT_EQ(late.all().size(), 3U);
  EXPECT_TRUE(std::ranges::is_sorted(late.all(), comes_before));
  EXPECT_EQ(late.groups().front().second, 2U);
}

TEST(LogSearch, FindsCastsAgentsAndMaps) {
  const Scene scene = small_fight();
  const FaultLog faults = FaultLog::of(scene);
  using Places = std::vector<std::size_t>;
  using Faults = CastFilter::Faults;
  EXPECT_EQ(find_casts(scene, faults, {}), (Places{1, 2, 3, 4, 5, 6, 7, 8, 9, 0}));
  EXPECT_EQ(find_casts(scene, faults, {.skill = "Big Nova"}), Places{3});
  EXPECT_EQ(find_casts(scene, faults, {.caster = io::Id{7}}), Places{2});
  EXPECT_EQ(find_casts(scene, faults, {.caster = io::Id{0}}), Places{});
  EXPECT_EQ(find_casts(scene, faults, {.faults = Faults::some}), (Places{3, 0}));
  EXPECT_EQ(find_casts(scene, faults, {.faults = Faults::extra}), Places{3});
  EXPECT_EQ(find_casts(scene, faults, {"Nova", io::Id{1}, Faults::missed}), Places{0});
  EXPECT_EQ(find_casts(scene, faults, {.map = io::MapName("dungeon")}), Places{8});
  EXPECT_EQ(skills_cast(scene).back(), (std::pair<std::string, std::size_t>{"Nova", 9}));
  EXPECT_EQ(casters_in(scene).front(), (std::pair<Slot, std::size_t>{0, 7}));

  EXPECT_EQ(find_agents(scene, ""), (std::vector<Slot>{0, 1, 2}));
  EXPECT_EQ(find_agents(scene, "RED"), (std::vector<Slot>{1, 2}));
  EXPECT_EQ(find_agents(scene, " red orm"), std::vector<Slot>{1});
  EXPECT_EQ(maps_in(scene), (std::vector{io::MapName("cave"), io::MapName("dungeon"), io::MapName("keep")}));
}

TEST(AgentHistory, ListsWhatHitItAndWhatNearlyDid) {
  const Scene scene = small_fight();
  std::string lines;
  for (const CloseCast& close : close_casts(scene, {}, FaultLog::of(scene), 1))
    lines += fmt::format("{}: {}\n", cast_words(scene, scene.casts[close.cast]), close.words);
  EXPECT_EQ(lines,
            "0:10.0, Nova by Aria: hit\n"
            "0:20.0, Nova by agent 7: missed by 0.5\n"
            "0:30.0, Big Nova 4: wrongly hit\n"
            "0:50.0, Nova by Aria: behind a wall\n"
            "1:00.0, Nova by Aria: spared\n"
            "2:29.7, Nova by Aria: should have hit\n");
}

TEST(AgentHistory, ATrailBreaksAtJumpsAbsencesAndMaps) {
  const io::Encounter log = log_of_tables(
      "time,id,x,y,mark,map\n0,1,0,0,,a\n2,1,2,0,,a\n3,1,50,0,jump,a\n4,1,51,0,gone,a\n6,1,9,0,,a\n7,1,9,9,,"
      "b\n"
      "9,1,9,11,,b\n",
      "id,time,skill,x,y\n1,1,Nova,0,0\n");
  std::string ways;
  for (const TrailPiece& piece : trail_of(log.tracks[0], 1, 8)) {
    ways += fmt::format("{}{} to {},{}; ", piece.jumped_to ? "jump " : "", piece.points.front().second.x,
                        piece.points.back().second.x, piece.points.back().second.y);
  }
  EXPECT_EQ(ways, "1 to 2,0; jump 50 to 51,0; 9 to 9,0; 9 to 9,10; ");
  EXPECT_EQ(nearest_time_alive(log.tracks[0], 5.9), 6);
}

TEST(LogScale, TheCellFollowsTheCasts) {
  const auto cell_at = [](double radius, ShapeKind kind = ShapeKind::circle) {
    return cell_for({.casts = {{.cast = {.shape = {.kind = kind, .radius = radius}}}}}).width;
  };
  EXPECT_EQ(cell_at(100), 20);
  EXPECT_EQ(cell_at(5), 1);
  EXPECT_EQ(cell_at(0.9), 0.2);
  EXPECT_EQ(cell_at(2400), 500);
  EXPECT_EQ(cell_at(5, ShapeKind::stencil), CellSize().width) << "its answers depend on the cell";
}

TEST(CastExcerpt, AuditsToTheSameFault) {
  io::Notices notices;
  const io::Recording cut = io::read_recording(excerpt_of(small_fight(), 0), {"cut"}, notices);
  FaultLog faults;
  faults.add(audit(cut.encounter, cut.answers, {}), cut.encounter);
  ASSERT_EQ(faults.all().size(), 1U);
  EXPECT_TRUE(faults.all()[0].sentence().starts_with("2:29.7, ")) << faults.all()[0].sentence();
  EXPECT_TRUE(faults.all()[0].sentence().ends_with(" by Aria missed Gorm"));
}

/// Runners among slow shots, and with `others` also chains and circles with a limit.
io::Encounter runners_and_shots(bool others) {
  Random random(5);
  std::string tracks = "time,id,x,y,body\n";
  for (int id = 1; id <= 12; ++id) {
    for (int time = id % 3; time <= 8; ++time) {
      const Vec2 at{random.between(0, 60), random.between(0, 60)};
      tracks += fmt::format("{},{},{},{},2\n", time, id, at.x, at.y);
    }
  }
  std::string casts = "id,time,shape,x,y,facing,length,radius,speed,limit,caster\n";
  for (int id = 1; id <= 30; ++id) {
    const bool shot = !others || id % 3 == 0;
    const Vec2 at{random.between(10, 50), random.between(10, 50)};
    casts += fmt::format("{},{},{},{},{},{},{},{},{},{},{}\n", id, id / 5.0,
                         shot          ? "shot"
                         : id % 3 == 1 ? "chain"
                                       : "circle",
                         at.x, at.y, random.between(0, 360), shot ? "60" : "", shot ? 2 : 15,
                         shot ? "90" : "", shot ? id % 2 : 2, 1 + id % 12);
  }
  return log_of_tables(tracks, casts, {{.wall = Wall::segment({30, 0}, {30, 20})}});
}

TEST(AgentHistory, WithoutAnswersItsHitsAreThoseOfTheRule) {
  const io::Encounter log = runners_and_shots(true);
  const io::Answers truth = true_answers(log, {});
  const test::RunningWorld running(scene_of(log, nullptr));
  std::size_t hits = 0;
  for (Slot slot = 0; slot < log.ids.size(); ++slot) {
    for (const CloseCast& close : close_casts(running.world.scene(), running.frame(), {}, slot)) {
      EXPECT_EQ(close.hit, std::ranges::binary_search(truth[close.cast], slot)) << close.cast << " " << slot;
      hits += close.hit ? 1 : 0;
    }
  }
  EXPECT_EQ(hits, truth.total_hits());
}

TEST(AgentInspection, FollowsAShotThroughItsFlight) {
  const io::Encounter log = runners_and_shots(false);
  const io::Answers truth = true_answers(log, {});
  test::RunningWorld running(scene_of(log, nullptr));
  std::string reasons;
  for (std::size_t cast = 0; cast < log.casts.size(); ++cast) {
    running.world.change(running.world.shared_scene(), cast);
    running.world.jump_to(log.casts[cast].time);
    for (Slot slot = 0; slot < log.ids.size(); ++slot) {
      const AgentInspection seen = inspect_agent(running.world, *running.frame().live(cast), slot);
      const bool hit = std::ranges::binary_search(truth[cast], slot);
      EXPECT_EQ(seen.why.hit, hit);
      EXPECT_EQ(seen.why.reason.starts_with("hit"), hit) << seen.why.reason;
      for (const auto& [name, answer] : seen.answers) EXPECT_EQ(answer.hit, hit) << name;
      if (seen.gap_line) {
        EXPECT_NEAR(distance(seen.gap_line->rim, seen.gap_line->border), *seen.why.gap, 1e-9);
      }
      reasons += seen.why.reason;
    }
  }
  for (const char* words :
       {"hit in flight", "missed in flight", "dropped by limit 1", "stops the shot", "the caster"})
    EXPECT_NE(reasons.find(words), std::string::npos) << words;
}

TEST(FlightGuesses, NameWhatTheServerDoesWithItsShots) {
  const io::Encounter log = runners_and_shots(false);
  const auto cause_if = [&](void (*edit)(Cast&)) {
    io::Encounter served = log;
    for (io::CastRecord& record : served.casts) edit(record.cast);
    const Audit found = audit(log, true_answers(served, {}), {});
    return found.causes.size() == 1 ? found.causes[0].name : std::to_string(found.causes.size());
  };
  EXPECT_EQ(cause_if([](Cast& shot) { shot.speed = 0; }), "ignoring flight");
  EXPECT_EQ(cause_if([](Cast& shot) { shot.bodies = Bodies::none; }), "bodies=none");
  EXPECT_EQ(cause_if([](Cast& shot) { shot.facing += 40; }), "0");
}

TEST(FlightGuesses, FindAShotThatTunnels) {
  // At 20 ticks a second the shot is at 0, 10, 20 and so on.
  std::string tracks = "time,id,x,y\n";
  for (int id = 1; id <= 8; ++id) tracks += fmt::format("0,{0},{1},0\n9,{0},{1},0\n", id, 5 * id);
  const io::Encounter log =
      log_of_tables(tracks, "id,time,shape,x,y,facing,length,radius,speed\n1,1,shot,0,0,0,50,1,200\n");
  io::Answers answers(1);
  answers.set(0, std::vector<Slot>{1, 3, 5, 7});
  const Audit found = audit(log, answers, {});
  ASSERT_EQ(found.causes.size(), 1U);
  EXPECT_EQ(found.causes[0].sentence,
            "wrong-shot-tunnels explains 4 of 4 faults of shots in flight: a shot is tested only at 20 ticks "
            "a second");
}

}  // namespace
}  // namespace hitgrid::sandbox
