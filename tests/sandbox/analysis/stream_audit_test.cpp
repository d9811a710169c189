#include "analysis/audit/stream_audit.hpp"

#include <gtest/gtest.h>

#include "analysis/answers/answering.hpp"
#include "sandbox/analysis/random_recording.hpp"

namespace hitgrid::sandbox {
namespace {

using test::random_recording;
using Hits = std::map<io::Id, std::vector<io::Id>>;

Hits hits_by_the_rule(const io::Encounter& log, const io::Answers& answers) {
  Hits hits;
  for (std::size_t cast = 0; cast < answers.size(); ++cast) {
    for (const Slot slot : answers[cast]) hits[log.casts[cast].id].push_back(log.ids[slot]);
  }
  return hits;
}

io::Recording read_whole(const std::string& text) {
  io::Notices notices;
  return io::read_recording(text, {"log"}, notices);
}

TEST(StreamAudit, InPiecesItFindsWhatTheWholeRecordingGives) {
  const std::string text = random_recording(40);
  const io::Encounter log = read_whole(text).encounter;
  const Hits expected = hits_by_the_rule(log, true_answers(log, {}));
  EXPECT_GT(expected.size(), 50U);
  // A routine that may hit anyone is given every agent, so this checks the search for those nearby.
  Routine everyone = routine_of(Algorithm::reference);
  everyone.kind = RoutineKind::known_wrong;
  EXPECT_EQ(hits_by_the_rule(log, answer_casts(log, everyone, {})), expected);

  Hits found;
  const auto collect = [&](const io::Recording& batch, const Audit& audit) {
    for (const Fault& fault : audit.faults)
      found[batch.encounter.casts[fault.cast].id].push_back(batch.encounter.ids[fault.agent]);
  };
  StreamAudit stream({"log"}, {.audit = {.diagnose = false}, .on_judged = collect});
  for (std::size_t start = 0; start < text.size(); start += 997) {
    stream.reader().feed(std::string_view(text).substr(start, 997));
    stream.judge();
  }
  stream.finish();
  EXPECT_EQ(found, expected);
  EXPECT_EQ(stream.not_judged(), 0U);
}

TEST(StreamAudit, ForgettingThePastBoundsMemoryAndChangesNoAnswer) {
  const std::string text = random_recording(80);
  const io::Encounter log = read_whole(text).encounter;
  const io::RecordingOptions options{"log"};
  io::RecordingBuilder builder(options, 1, 1);
  Hits found;
  const auto judge = [&] {
    io::Recording batch = builder.lend(builder.take_closed());
    found.merge(hits_by_the_rule(batch.encounter, true_answers(batch.encounter, {})));
    builder.take_back(batch);
    builder.forget_the_past();
    EXPECT_LT(builder.weight(), 14U * 50);  // The ticks of 2 seconds, a rewind and the ends.
  };
  io::RecordingReader reader(options, [&](io::RecordingEvent&& event) { builder.take(std::move(event)); });
  for (std::size_t start = 0; start < text.size(); start += 5000) {
    reader.feed(std::string_view(text).substr(start, 5000));
    judge();
  }
  builder.close_all(true);
  judge();
  EXPECT_EQ(found, hits_by_the_rule(log, true_answers(log, {})));
}

TEST(StreamAudit, AnExcerptOfAnyCastHasTheSameHits) {
  const io::Recording whole = read_whole(random_recording(16));
  Hits found;
  for (std::size_t cast = 0; cast < whole.answers.size(); ++cast) {
    const io::Encounter part =
        read_whole(excerpt_of(whole.encounter, whole.answers, cast, {.radians = true}, {})).encounter;
    found.merge(hits_by_the_rule(part, true_answers(part, {})));
  }
  EXPECT_EQ(found, hits_by_the_rule(whole.encounter, true_answers(whole.encounter, {})));
}

}  // namespace
}  // namespace hitgrid::sandbox
