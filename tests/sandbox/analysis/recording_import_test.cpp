#include <gtest/gtest.h>

#include <chrono>
#include <thread>

#include "analysis/audit/stream_audit.hpp"
#include "analysis/cases/expectation.hpp"
#include "analysis/cases/scene_conversion.hpp"
#include "analysis/import/scene_opening.hpp"
#include "analysis/live/stream_follower.hpp"
#include "sandbox/analysis/random_recording.hpp"
#include "support/command_line.hpp"
#include "support/refusal.hpp"
#include "support/running_world.hpp"

namespace hitgrid::sandbox {
namespace {

using FaultIds = std::set<std::string>;

FaultIds ids_of(const FaultLog& faults) {
  FaultIds ids;
  for (const LoggedFault& fault : faults.all())
    ids.insert(
        fmt::format("{},{},{}", io::to_text(fault.cast), io::to_text(fault.agent), name_of(fault.kind)));
  return ids;
}

FaultIds faults_in(const Scene& scene) { return ids_of(FaultLog::of(scene)); }

/// What the canvas marks when each cast is selected in turn.
FaultIds faults_shown(const Scene& scene) {
  test::RunningWorld running(scene);
  FaultIds ids;
  for (std::size_t cast = 0; cast < scene.casts.size(); ++cast) {
    running.world.change(running.world.shared_scene(), cast);
    running.world.jump_to(*scene.moment_of(scene.casts[cast]));
    EXPECT_NE(running.frame().live(cast), nullptr);
    for (const LiveCast& live : running.frame().casts) {
      for (const auto& [slots, kind] : {std::pair(&live.missed, "missed"), std::pair(&live.extra, "extra")}) {
        for (const Slot slot : *slots)
          ids.insert(fmt::format("{},{},{}", io::to_text(scene.casts[live.index].id),
                                 io::to_text(scene.id_of(slot)), kind));
      }
    }
  }
  return ids;
}

class RecordingImport : public testing::Test, public test::Folder {
 protected:
  RecordingImport() {
    request.recording =
        write("log.jsonl", test::random_recording(24) + R"({"type":"note","time":5,"text":"wipe"})"
                                                        "\n");
    request.walls.files = {write("walls.csv", "id,x1,y1,x2,y2\n12,-99,5.5,999,5.5\n")};
  }

  FaultIds audited(const std::string& flags = "") const {
    const test::Ran ran = run("audit --log log.jsonl --walls walls.csv " + flags);
    FaultIds ids;
    for (const std::string_view row : split(ran.out, '\n')) {
      if (!row.empty() && !row.starts_with("cast")) ids.emplace(row.substr(0, row.rfind(',')));
    }
    return ids;
  }

  ImportRequest request;
};

TEST_F(RecordingImport, HasTheFaultsOfAuditInTheListOnTheCanvasAndOnceSaved) {
  const Scene scene = import_files(request).scene;
  const FaultIds expected = audited();
  EXPECT_GT(expected.size(), 40U);
  EXPECT_EQ(faults_in(scene), expected);
  EXPECT_EQ(faults_shown(scene), expected);
  const Scene again = test::saved_and_opened(scene);
  EXPECT_EQ(faults_in(again), expected);
  EXPECT_EQ(again.notes, (std::vector<io::Note>{{5, "wipe"}}));
  EXPECT_EQ(again.doors.size(), 5U);
}

TEST_F(RecordingImport, DoorsFollowAnEditOfTheWalls) {
  Scene scene = import_files(request).scene;
  scene.walls.replace({{Wall::segment({-99, 2.5}, {999, 2.5}), "12"}});
  write("walls.csv", "id,x1,y1,x2,y2\n12,-99,2.5,999,2.5\n");
  EXPECT_EQ(faults_in(scene), audited());
}

TEST_F(RecordingImport, LeavesOutWhatAuditDoesNotJudgeAndKeepsWhatItSpares) {
  write("log.jsonl", R"({"type":"header","angles":"rad"}
{"type":"agent","time":1,"id":"a","x":0,"y":3}
{"type":"cast","time":1,"id":1,"shape":"fan","radius":9,"angle":1,"facing":1.6,"x":0,"y":0}
{"type":"hit","cast":1,"agent":"a","spared":"immune"}
{"type":"agent","time":4,"id":"a"}
{"type":"lost","time":4,"count":7}
{"type":"cast","time":4,"id":2,"shape":"circle","radius":9,"x":0,"y":0}
{"type":"agent","time":5,"id":"a"}
{"type":"synced","time":5}
{"type":"cast","time":6,"id":3,"shape":"fan","radius":9,"angle":1,"facing":1.6,"x":0,"y":0}
{"type":"hit","cast":3,"agent":"ghost"}
)");
  const Import found = import_files(request);
  const FaultIds expected{"3,a,missed", "3,ghost,extra"};
  EXPECT_EQ(audited(), expected);
  EXPECT_EQ(faults_in(found.scene), expected);
  EXPECT_EQ(faults_shown(found.scene), expected);
  EXPECT_EQ(faults_in(test::saved_and_opened(found.scene)), expected);
  EXPECT_EQ(found.scene.source->times()->first, 1);
  EXPECT_EQ(found.scene.notes, (std::vector<io::Note>{{4, "The recorder dropped 7 events"}}));
  EXPECT_EQ(std::ranges::count(found.notices, "1 cast not judged, because events were lost around that time"),
            1);

  request.given_flags = {"--angles"};
  EXPECT_EQ(faults_in(import_files(request).scene), FaultIds{"3,ghost,extra"});
}

TEST_F(RecordingImport, IsToldFromATableAndNamesABrokenLine) {
  ImportRequest placed;
  ASSERT_EQ(shell("gzip -k log.jsonl").status, 0);
  EXPECT_TRUE(place_file(placed, path("log.jsonl.gz")));
  EXPECT_EQ(placed.recording, path("log.jsonl.gz"));
  EXPECT_TRUE(place_file(placed, write("t.jsonl", R"({"time":1,"id":1,"x":0,"y":0})")));
  EXPECT_TRUE(placed.recording.empty() && placed.tracks);

  write("log.jsonl", test::random_recording(1) + "{oops\n" + test::random_recording(1));
  EXPECT_TRUE(test::refuses([&] { import_files(request); }, "log.jsonl, line 52"));
}

class ReferringScene : public RecordingImport {
 protected:
  ReferringScene() { request.most_saved_samples = 100; }

  /// At a cast that meets an open door.
  std::string save(const Scene& scene, const std::string& name) const {
    test::RunningWorld running(scene);
    const auto cast =
        std::ranges::find_if(scene.casts, [](const SceneCast& one) { return one.open_doors != nullptr; });
    if (cast != scene.casts.end()) running.world.jump_to(*scene.moment_of(*cast));
    return write(name, write_scene({scene, expectation_of(scene, running.frame())}, path(name)));
  }

  OpenedScene open(const std::string& name, const LogAnswers& answers = {}) const {
    return open_scene_file(io::read_text(path(name)), answers);
  }
};

TEST_F(ReferringScene, HoldsOnlyTheEditsAndOpensWhole) {
  Scene scene = import_files(request).scene;
  scene.casts[3].cast.shape.radius = 30;
  scene.casts.erase(scene.casts.begin() + 5);
  scene.removed = {7};
  save(scene, "scenes/s.toml");
  EXPECT_LT(read("scenes/s.toml").size(), 6000U);
  EXPECT_NE(read("scenes/s.toml").find("path = \"../log.jsonl\""), std::string::npos);
  const OpenedScene opened = open("scenes/s.toml");
  EXPECT_FALSE(opened.lost);
  EXPECT_EQ(opened.scene.casts.size(), scene.casts.size());
  EXPECT_EQ(faults_in(opened.scene), faults_in(scene));
  EXPECT_NE(faults_in(scene), audited());
  EXPECT_EQ(write_scene({opened.scene, {}}), write_scene({scene, {}}));
}

TEST_F(ReferringScene, WithoutItsLogItHasItsMomentAndSaysWhatIsLost) {
  const Scene scene = import_files(request).scene;
  save(scene, "scenes/s.toml");
  std::filesystem::rename(path("log.jsonl"), path("moved.jsonl"));
  const OpenedScene rest = open("scenes/s.toml");
  ASSERT_TRUE(rest.lost);
  EXPECT_EQ(rest.lost->state, FileState::missing);
  EXPECT_EQ(rest.scene.walls.records().size(), 1U);
  EXPECT_FALSE(test::RunningWorld(rest.scene).frame().casts.empty());
  EXPECT_EQ(run("replay scenes/s.toml").status, 0);
  EXPECT_TRUE(run("compare --scene scenes/s.toml").refused("log.jsonl, is not there"));
  EXPECT_EQ(faults_in(open("scenes/s.toml", {{"recording", {path("moved.jsonl")}}}).scene), faults_in(scene));

  std::filesystem::copy(path("moved.jsonl"), path("scenes/log.jsonl"));
  EXPECT_FALSE(open("scenes/s.toml").lost) << "it is found beside the scene";

  std::string changed = read("moved.jsonl");
  changed.replace(changed.find("wipe"), 4, "kill");
  std::filesystem::remove(path("scenes/log.jsonl"));
  write("log.jsonl", changed);
  EXPECT_EQ(open("scenes/s.toml").lost.value().state, FileState::changed);
  EXPECT_EQ(open("scenes/s.toml", {{"recording", {path("log.jsonl"), true}}}).scene.notes.at(0).text, "kill");
  EXPECT_TRUE(test::refuses([&] { bundled(*scene.origin); }, "has changed"));
}

TEST_F(ReferringScene, BundlesARecordingOrTables) {
  ImportRequest tables{
      .agents = write("t.csv", "t,id,x,y\n0,a,0,5\n2000,a,0,25\n"),
      .tracks = true,
      .casts = write("c.csv", "id,t,skill,x,y,facing\n1,500,Cone,0,0,1.6\n2,0,Paint,0,0,0\n"),
      .answers = write("a.csv", "cast,agent\n"),
      .skills = write("k.csv", "skill,shape,radius,angle,stencil\nCone,fan,12,1,\nPaint,stencil,,,own\n"),
      .stencils = write("own.csv", "dx,dy\n0,0\n"),
      .conventions = {.radians = true, .columns = {{"time", "t"}}, .ticks_a_second = 1000},
      .most_saved_samples = 1};
  ASSERT_EQ(shell("gzip t.csv && mv t.csv.gz t.csv").status, 0);
  for (const ImportRequest& files : {request, tables}) {
    Scene scene = import_files(files).scene;
    scene.origin = std::make_shared<const LogOrigin>(bundled(*scene.origin));
    const test::Folder elsewhere;
    const std::string text = write_scene({scene, {}}, path("s.toml"));
    const OpenedScene opened = open_scene_file({elsewhere.path("s.toml"), text});
    EXPECT_FALSE(opened.lost);
    EXPECT_GT(faults_in(scene).size(), 1U);
    EXPECT_EQ(faults_in(opened.scene), faults_in(scene));
    EXPECT_EQ(write_scene({opened.scene, {}}, elsewhere.path("s.toml")), text);
  }
}

TEST_F(RecordingImport, AKeptPastStaysWithinItsMemoryAndAuditsTheSame) {
  const std::string text = test::random_recording(120);
  write("log.jsonl", text);
  io::Notices ignored;
  const CastFiles files(request, ignored);
  FaultLog faults;
  constexpr std::size_t samples = 3000;
  StreamAudit stream(files.recording_options(request),
                     {.on_judged = [&](const io::Recording& batch,
                                       const Audit& found) { faults.add(found, batch.encounter); },
                      .kept_bytes = samples * sizeof(io::TrackSample)});
  stream.reader().feed(text);
  stream.finish();
  const FaultIds all = ids_of(faults);
  EXPECT_EQ(all, audited());

  const Scene kept = scene_of(stream.past());
  std::size_t kept_samples = 0;
  for (const io::Track& track : kept.source->tracks()) kept_samples += track.samples.size();
  EXPECT_LT(kept_samples, samples);
  EXPECT_GT(kept.source->times()->first, 15);
  EXPECT_GT(kept.casts.size(), 15U);
  FaultIds expected;
  for (const SceneCast& cast : kept.casts)
    std::ranges::copy_if(all, std::inserter(expected, expected.end()), [&](const std::string& fault) {
      return fault.starts_with(io::to_text(cast.id) + ",");
    });
  EXPECT_EQ(faults_shown(kept), expected);
}

template <class Condition>
bool comes_true(const Condition& condition) {
  for (int tries = 0; tries < 20'000 && !condition(); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
  return condition();
}

TEST_F(RecordingImport, AFollowerGoesThroughGrowthRotationBrokenLinesAndARestart) {
  const std::string text = test::random_recording(16);
  const std::size_t half = text.find('\n', text.size() / 2) + 1;
  const std::string later = R"({"type":"agent","time":99,"id":"m0"})"
                            "\n";
  write("log.jsonl", text + later);
  const FaultIds expected = audited();

  write("log.jsonl", "");
  StreamFollower follower(request);
  std::optional<StreamPart> part;
  const auto part_comes = [&](const auto& condition) {
    return comes_true([&] {
      if (std::optional<StreamPart> next = follower.take_part()) part = std::move(next);
      return part && condition();
    });
  };
  std::ofstream(request.recording, std::ios::app) << text.substr(0, half) << "oops\n";
  ASSERT_TRUE(part_comes([&] { return part->status.now >= 1.75; }));
  std::filesystem::rename(request.recording, path("log.1"));
  write("log.jsonl", text.substr(half) + later);
  ASSERT_TRUE(part_comes([&] { return part->status.now == 99; }));
  EXPECT_EQ(ids_of(part->faults), expected);
  EXPECT_EQ(faults_in(part->scene), expected);
  EXPECT_TRUE(follower.status().notices.at(0).starts_with("1 broken line passed over"));

  std::ofstream(request.recording, std::ios::app) << R"({"type":"agent","time":0,"id":"m0","x":0,"y":0})"
                                                     "\n";
  ASSERT_TRUE(part_comes([&] { return part->status.restarts == 1; }));
  EXPECT_TRUE(part->faults.all().empty() && part->scene.casts.empty());
  EXPECT_EQ(part->status.faults, expected.size());
}

}  // namespace
}  // namespace hitgrid::sandbox
