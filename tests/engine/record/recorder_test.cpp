#include <gtest/gtest.h>
#include <hitgrid/record/recorder.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "engine/record/pipe_reader.hpp"

namespace {

using Lines = std::vector<std::string>;

#ifdef _WIN32
constexpr int no_folder_errno = ENOENT, no_folder_error = ERROR_PATH_NOT_FOUND;
#else
constexpr int no_folder_errno = ENOTDIR, no_folder_error = ENOTDIR;
#endif

/// A file that is removed with the object.
struct Scratch {
  std::string path = testing::TempDir() + "hitgrid-запись-" + std::to_string(std::random_device()());
  std::filesystem::path file = std::u8string(path.begin(), path.end());

  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
  }

  Lines lines() const {
    Lines all;
    std::ifstream text(file);
    for (std::string line; std::getline(text, line);) all.push_back(line);
    return all;
  }
};

bool is(const std::string& line, const std::string& type) {
  return line.starts_with("{\"type\":\"" + type + '"');
}

double field(const std::string& line, const std::string& name) {
  return std::stod(line.substr(line.find('"' + name + "\":") + name.size() + 3));
}

std::size_t count_of(const Lines& lines, const std::string& type) {
  return std::ranges::count_if(lines, [&](const std::string& line) { return is(line, type); });
}

/// Each agent's x, as a reader has it who takes `synced` at its word.
std::map<double, double> last_positions(const Lines& lines) {
  std::map<double, double> positions;
  for (const std::string& line : lines) {
    if (is(line, "lost")) positions.clear();
    if (!is(line, "agent")) continue;
    if (line.find("gone") != std::string::npos) {
      positions.erase(field(line, "id"));
    } else {
      positions[field(line, "id")] = field(line, "x");
    }
  }
  return positions;
}

void wait_until_read(hitgrid_recorder* recorder) {
  while (hitgrid_recorder_status_of(recorder).waiting > 0) std::this_thread::yield();
}

template <class Events>
Lines recorded(hitgrid_recorder_options options, const Events& events) {
  const Scratch file;
  options.path = file.path.c_str();
  hitgrid_recorder* const recorder = hitgrid_recorder_open(&options);
  events(recorder);
  hitgrid_recorder_close(recorder);
  return file.lines();
}

TEST(Recorder, WritesEachKindOfEvent) {
  const hitgrid_field angles = hitgrid_text_field("angles", "rad");
  const Lines lines = recorded({.header = &angles, .header_count = 1}, [](hitgrid_recorder* r) {
    const hitgrid_field gorm[] = {hitgrid_text_field("name", "G\"ö\xFF\n"),
                                  hitgrid_number_field("body", 0.5)};
    const hitgrid_field cast[] = {hitgrid_text_field("skill", "Cleave"),
                                  hitgrid_id_field("caster", UINT64_MAX)};
    hitgrid_record_agent(r, 1, 7, -3, 0.05, gorm, 2);
    hitgrid_record_move_3d(r, 1, 8, 0, 100, NAN);
    hitgrid_record_cast(r, 1, 2, 0, 0, cast, 2);
    hitgrid_record_hit(r, 2, 7);
    hitgrid_record_spared(r, 2, 8, "immune");
    hitgrid_record_jump(r, 1.1, 7, 50, 0);
    hitgrid_record_move(r, 1.1, 7, 51, 0);
    hitgrid_record_gone(r, 1.2, 7);
    hitgrid_record_wall(r, 1.2, 7, 1);
    hitgrid_record_note(r, 1.2, "wipe");
  });
  EXPECT_EQ(
      lines,
      (Lines{
          R"({"type":"header","format":1,"angles":"rad"})",
          R"({"type":"agent","time":1,"id":7,"x":-3,"y":0.05,"name":"G\u0022ö\u00ff\u000a","body":0.5})",
          R"({"type":"agent","time":1,"id":8,"x":0,"y":100,"elevation":"nan"})",
          R"({"type":"cast","time":1,"id":2,"x":0,"y":0,"skill":"Cleave","caster":"18446744073709551615","needs_header":true})",
          R"({"type":"hit","cast":2,"agent":7})", R"({"type":"hit","cast":2,"agent":8,"spared":"immune"})",
          R"({"type":"agent","time":1.1,"id":7,"x":50,"y":0,"mark":"jump"})",
          R"({"type":"agent","time":1.1,"id":7,"x":51,"y":0,"mark":"jump"})",
          R"({"type":"agent","time":1.2,"id":7,"x":51,"y":0,"mark":"gone"})",
          R"({"type":"wall","time":1.2,"id":7,"open":true})",
          R"({"type":"note","time":1.2,"text":"wipe"})"}));
}

TEST(Recorder, NumbersReadBackExactly) {
  std::mt19937_64 random(1);
  std::vector<double> values{0, 1e-7, 0.000001, 8999999999.999999, 1e300, 0.1 + 0.2, 0.3F, 1.8e9 + 0.001};
  while (values.size() < 2000) {
    const double value =
        std::ldexp(static_cast<double>(random() >> 11), static_cast<int>(random() % 70) - 80);
    values.insert(values.end(), {value, -std::round(value * 1000) / 1000});
  }
  const Lines lines = recorded({}, [&](hitgrid_recorder* r) {
    for (const double value : values) hitgrid_record_move(r, 0, 1, value, 0);
  });
  ASSERT_EQ(lines.size(), values.size() + 1);
  for (std::size_t row = 0; row < values.size(); ++row) ASSERT_EQ(field(lines[row + 1], "x"), values[row]);
}

TEST(Recorder, AnIdleAgentIsWrittenAgainBeforeItMoves) {
  const auto times = [](double tick, bool ticks) {
    std::vector<std::pair<double, double>> found;
    const Lines lines = recorded({.tick = tick}, [&](hitgrid_recorder* r) {
      for (int step = 0; step <= 9; ++step) {
        if (ticks) hitgrid_record_tick(r, step / 8.0);
        if (step < 2 || step == 9) hitgrid_record_move(r, step / 8.0, 1, step, 0);
      }
    });
    for (const std::string& line : lines) {
      if (is(line, "agent")) found.emplace_back(field(line, "time") * 8, field(line, "x"));
    }
    return found;
  };
  using Samples = std::vector<std::pair<double, double>>;
  EXPECT_EQ(times(0, true), (Samples{{0, 0}, {1, 1}, {8, 1}, {9, 9}}));
  EXPECT_EQ(times(0.125, false), (Samples{{0, 0}, {1, 1}, {8, 1}, {9, 9}}));
  EXPECT_EQ(times(0, false), (Samples{{0, 0}, {1, 1}, {7, 1}, {9, 9}}));
}

TEST(Recorder, RepeatsTheHeaderAndEveryAgentWithItsLatestFields) {
  const Lines lines = recorded({.repeat_seconds = 1, .max_agents = 3}, [](hitgrid_recorder* r) {
    const hitgrid_field first[] = {hitgrid_text_field("team", "red"), hitgrid_number_field("body", 2)};
    const hitgrid_field second = hitgrid_text_field("team", "yellow");
    hitgrid_record_agent(r, 0, 1, 5, 5, first, 2);
    hitgrid_record_agent(r, 0, 1, 6, 6, &second, 1);
    hitgrid_record_wall(r, 0, 1, 1);
    for (std::uint64_t id = 2; id < 50; ++id) {
      hitgrid_record_move(r, 0, id, 0, 0);
      hitgrid_record_gone(r, 0, id);
    }
    for (const double time : {0.875, 1.0, 1.125}) hitgrid_record_tick(r, time);
  });
  EXPECT_EQ(Lines(lines.end() - 4, lines.end()),
            (Lines{R"({"type":"header","format":1,"continued":true})",
                   R"({"type":"agent","time":0.875,"id":1,"x":6,"y":6,"team":"yellow","body":2})",
                   R"({"type":"wall","time":0,"id":1,"open":true})", R"({"type":"synced","time":1})"}));
}

TEST(Recorder, PastMaxAgentsItSaysSoAndNeverClaimsToBeSynced) {
  const Lines lines = recorded({.max_agents = 2}, [](hitgrid_recorder* r) {
    for (std::uint64_t id = 0; id < 30; ++id) hitgrid_record_move(r, static_cast<double>(id), id, 0, 0);
  });
  EXPECT_EQ(last_positions(lines).size(), 30U);
  EXPECT_EQ(count_of(lines, "synced"), 0U);
  EXPECT_EQ(count_of(lines, "note"), 1U);
}

TEST(Recorder, AFlightRecorderKeepsTheLastSeconds) {
  const Scratch file;
  const hitgrid_recorder_options options{.keep_seconds = 10, .max_agents = 16, .text_bytes = 1};
  hitgrid_recorder* const recorder = hitgrid_recorder_open(&options);
  for (int tick = 0; tick <= 3000; ++tick) {
    for (std::uint64_t id = 0; id < 5; ++id) hitgrid_record_move(recorder, tick / 10.0, id, tick, 0);
  }
  EXPECT_TRUE(hitgrid_recorder_save(recorder, file.path.c_str()));
  EXPECT_TRUE(hitgrid_recorder_save(recorder, (file.path + "/no/folder").c_str()));
  const hitgrid_recorder_status status = hitgrid_recorder_close(recorder);
  EXPECT_EQ(status.saved, 1U);
  EXPECT_EQ(status.error, no_folder_error);
  const Lines lines = file.lines();
  ASSERT_TRUE(is(lines.at(0), "header") && is(lines.at(6), "synced"));
  EXPECT_NEAR(field(lines[6], "time"), 289, 1.1);
  EXPECT_EQ(field(lines.back(), "time"), 300);
}

TEST(Recorder, BadPathsAndAFullDiskDoNoHarm) {
  const hitgrid_recorder_options nowhere{.path = "/dev/null/fight.jsonl"};
  hitgrid_recorder* recorder = hitgrid_recorder_open(&nowhere);
  EXPECT_EQ(errno, no_folder_errno);
  hitgrid_record_move(recorder, 0, 1, 0, 0);
  EXPECT_EQ(hitgrid_recorder_close(recorder).dropped, 0U);

#ifndef _WIN32
  const hitgrid_recorder_options full{.path = "/dev/full"};
  if (!std::filesystem::is_character_file(full.path)) GTEST_SKIP();
  recorder = hitgrid_recorder_open(&full);
  for (int tick = 0; tick < 100; ++tick) hitgrid_record_move(recorder, 0, 1, tick, 0);
  const hitgrid_recorder_status status = hitgrid_recorder_close(recorder);
  EXPECT_EQ(status.error, ENOSPC);
  EXPECT_EQ(status.dropped, 101U);  // With the header.
#endif
}

TEST(Threads, RecordAtOnceAndKeepTheirOrder) {
  const Lines lines = recorded({}, [](hitgrid_recorder* r) {
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (std::uint64_t id = 0; id < 4; ++id) {
      threads.emplace_back([=] {
        const hitgrid_field team =
            hitgrid_text_field("team", "a name that takes more than one slot of the ring");
        for (int step = 0; step < 3000; ++step) hitgrid_record_agent(r, 0, id, step, 0, &team, step % 2);
      });
    }
  });
  std::map<double, double> next;
  for (const std::string& line : Lines(lines.begin() + 1, lines.end()))
    ASSERT_EQ(field(line, "x"), next[field(line, "id")]++);
  EXPECT_EQ(lines.size(), 12001U);
}

TEST(Threads, AFullBufferDropsCountsAndStillEndsWithEveryAgentTrue) {
  constexpr int steps = 400;
  const Lines lines = recorded({.max_events = 16, .max_agents = 256}, [](hitgrid_recorder* r) {
    std::vector<std::jthread> threads;
    for (std::uint64_t first = 0; first < 60; first += 20) {
      threads.emplace_back([=] {
        for (int step = 1; step <= steps; ++step) {
          for (std::uint64_t id = first; id < first + 20; ++id) hitgrid_record_move(r, 0, id, step, 0);
        }
        hitgrid_record_gone(r, 0, first);
      });
    }
  });
  double accounted = 0;
  bool repeating = false;
  for (const std::string& line : lines) {
    repeating = is(line, "lost") || (repeating && !is(line, "synced"));
    accounted += is(line, "lost") ? field(line, "count") : is(line, "agent") && !repeating ? 1 : 0;
  }
  EXPECT_GT(count_of(lines, "lost"), 0U);
  EXPECT_EQ(count_of(lines, "synced"), count_of(lines, "lost"));
  EXPECT_EQ(accounted, 60 * steps + 3);
  const std::map<double, double> positions = last_positions(lines);
  EXPECT_EQ(positions.size(), 57U);
  for (const auto& [id, x] : positions) EXPECT_EQ(x, steps) << id;
}

/// The server's pace is counted in ticks done: a call that waited for the reader would never return.
TEST(Threads, AStalledAndThenKilledReaderDoesNotSlowTheServer) {
  hitgrid::test::PipeReader pipe;
  ASSERT_TRUE(pipe.open());
  const hitgrid_recorder_options options{.path = pipe.path.c_str(), .max_agents = 128, .text_bytes = 1};
  hitgrid_recorder* const recorder = hitgrid_recorder_open(&options);
  int ticks = 0;
  const auto run = [&](int count) {
    for (const int end = ticks + count; ticks < end; ++ticks) {
      for (std::uint64_t id = 0; id < 100; ++id) hitgrid_record_move(recorder, ticks / 20.0, id, ticks, 0);
    }
    wait_until_read(recorder);
  };
  run(300);  // Some 1.5 MB, of which the pipe and the recorder hold 0.5.
  const std::uint64_t while_stalled = hitgrid_recorder_status_of(recorder).dropped;
  EXPECT_GT(while_stalled, 10'000U);
  pipe.close();
  while (hitgrid_recorder_status_of(recorder).error == 0) std::this_thread::yield();
  run(300);
  EXPECT_EQ(ticks, 600);
  EXPECT_TRUE(hitgrid::test::PipeReader::means_closed(hitgrid_recorder_status_of(recorder).error));
  EXPECT_EQ(hitgrid_recorder_status_of(recorder).dropped, while_stalled + 30'000);

  // The next reader is told of the loss, and gets every agent as it is now.
  ASSERT_TRUE(pipe.open());
  Lines lines;
  for (std::string line = pipe.line(); !line.empty(); line = pipe.line()) {
    if (!lines.empty() || is(line, "lost")) lines.push_back(line);
    if (!lines.empty() && is(line, "synced")) break;
  }
  EXPECT_EQ(field(lines.at(0), "count"), hitgrid_recorder_close(recorder).dropped);
  const std::map<double, double> positions = last_positions(lines);
  EXPECT_EQ(positions.size(), 100U);
  for (const auto& [id, x] : positions) EXPECT_EQ(x, 599) << id;
}

}  // namespace
