#include <gtest/gtest.h>
#include <hitgrid/hitgrid.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace {

using Words = std::vector<uint32_t>;
using Longs = std::vector<uint64_t>;
using Events = std::vector<std::tuple<int, uint32_t, uint64_t>>;

class CServer : public testing::Test {
 protected:
  void SetUp() override {
    ok(hitgrid_index_create(nullptr, &index, &error));
    ok(hitgrid_hits_create(&hits, &error));
    ok(hitgrid_events_create(&events, &error));
    ok(hitgrid_index_assign(index, &agents, &error));
  }

  void TearDown() override {
    hitgrid_events_destroy(events);
    hitgrid_hits_destroy(hits);
    hitgrid_index_destroy(index);
  }

  void ok(hitgrid_status status) { EXPECT_EQ(status, HITGRID_OK) << error.message; }
  void refused(hitgrid_status status, const char* words) {
    EXPECT_EQ(status, HITGRID_BAD_INPUT) << words;
    EXPECT_NE(std::string(error.message).find(words), std::string::npos) << error.message;
  }

  // The starts, the slots and the casts.
  std::tuple<Longs, Words, Words> flat_hits() {
    uint32_t count = 0;
    uint64_t total = 0;
    ok(hitgrid_hits_total(hits, &count, &total, &error));
    Longs starts(count + 1);
    Words slots(total);
    Words casts(total);
    ok(hitgrid_hits_copy(hits, starts.data(), slots.data(), casts.data(), total, &error));
    return {starts, slots, casts};
  }

  // One at a time.
  Events take_events() {
    uint64_t waiting = 0;
    ok(hitgrid_events_count(events, &waiting, &error));
    Events taken;
    uint8_t kind = 0;
    uint32_t slot = 0;
    uint64_t place = 0;
    uint64_t count = 0;
    while (hitgrid_events_take(events, &kind, &slot, &place, 1, &count, &error) == HITGRID_OK && count == 1)
      taken.emplace_back(kind, slot, place);
    EXPECT_EQ(taken.size(), waiting);
    return taken;
  }

  // The slots that a call with `room` and `count` writes.
  template <class Call, class Handle>
  Words listed(Call call, const Handle* handle, uint32_t which) {
    uint32_t count = 0;
    ok(call(handle, which, nullptr, 0, &count, &error));
    Words slots(count);
    ok(call(handle, which, slots.data(), count, &count, &error));
    std::ranges::sort(slots);
    return slots;
  }

  std::array<double, 3> xs{30, 10, 20};
  std::array<double, 3> ys{};
  std::array<uint32_t, 3> layers{1, 3, 7};
  hitgrid_agents agents{
      .size = sizeof agents, .count = 3, .x = xs.data(), .y = ys.data(), .layers = layers.data()};
  hitgrid_index* index = nullptr;
  hitgrid_hits* hits = nullptr;
  hitgrid_events* events = nullptr;
  hitgrid_error error{.size = sizeof error};
};

constexpr uint32_t cast_size = sizeof(hitgrid_cast);

TEST_F(CServer, GivesABatchNearestFirstAsFlatArrays) {
  const std::array<hitgrid_cast, 3> casts{
      {{.size = cast_size, .radius = 50},
       {.size = cast_size, .radius = 1},
       {.size = cast_size, .radius = 50, .require_mask = 2, .exclude_mask = 4}}};
  const hitgrid_query options{.size = sizeof options, .nearest_first = 1};
  ok(hitgrid_index_query(index, casts.data(), 3, &options, hits, &error));
  EXPECT_EQ(flat_hits(), std::tuple(Longs{0, 3, 3, 4}, Words{1, 2, 0, 1}, Words{0, 0, 0, 2}));
  Words too_few(3);
  refused(hitgrid_hits_copy(hits, nullptr, too_few.data(), nullptr, 3, &error),
          "room for 3 hits, but there are 4");
  ok(hitgrid_index_query(index, &casts[2], 1, nullptr, hits, &error));
  EXPECT_EQ(flat_hits(), std::tuple(Longs{0, 1}, Words{1}, Words{0}));

  std::array<hitgrid_nearest, 2> searches{{{.size = sizeof(hitgrid_nearest), .count = 2, .x = 26},
                                           {.size = sizeof(hitgrid_nearest),
                                            .range = 25,
                                            .flags = HITGRID_HAS_RANGE | HITGRID_HAS_CASTER,
                                            .caster = 1}}};
  ok(hitgrid_index_nearest(index, searches.data(), 2, nullptr, hits, &error));
  EXPECT_EQ(flat_hits(), std::tuple(Longs{0, 2, 3}, Words{0, 2, 2}, Words{0, 0, 1}));
  searches[1].flags = HITGRID_HAS_AIM;
  refused(hitgrid_index_nearest(index, searches.data(), 2, nullptr, hits, &error), "searches[1]: flags");
  EXPECT_EQ(flat_hits(), std::tuple(Longs{0}, Words{}, Words{}));
}

TEST_F(CServer, RewindsEachCastAndRulesOnManyPairs) {
  const hitgrid_history history{.size = sizeof history, .seconds = 1};
  ok(hitgrid_index_keep_history(index, &history, &error));
  ok(hitgrid_index_record(index, 0, &error));
  const Words moved{1, 2, 9};
  const std::array<double, 6> points{-10, 0, 0, 0, 0, 0};
  refused(hitgrid_index_move_many(index, moved.data(), points.data(), 3, &error), "slot 9 is empty");
  ok(hitgrid_index_move_many(index, moved.data(), points.data(), 2, &error));
  ok(hitgrid_index_mark_teleports(index, &moved[1], 1, &error));
  ok(hitgrid_index_move(index, 0, 50, 0, &error));
  ok(hitgrid_index_set(index, 3, 0, 0, 0, 1, &error));
  ok(hitgrid_index_record(index, 1, &error));

  std::array<hitgrid_cast, 2> casts{
      {{.size = cast_size, .radius = 1, .rewind = 0.5}, {.size = cast_size, .radius = 1}}};
  const hitgrid_query options{.size = sizeof options, .sorted = 1};
  ok(hitgrid_index_query(index, casts.data(), 2, &options, hits, &error));
  EXPECT_EQ(flat_hits(), std::tuple(Longs{0, 1, 3}, Words{1, 2, 3}, Words{0, 1, 1}));
  hitgrid_agent_state agent{.size = sizeof agent};
  ok(hitgrid_index_find(index, 0, 0.5, &agent, &error));
  EXPECT_TRUE(agent.present == 1 && agent.x == 40 && agent.layers == 1);

  const Words numbers{0, 0, 1};
  const Words slots{2, 3, 3};
  std::array<hitgrid_ruling, 3> rulings{{{.size = sizeof(hitgrid_ruling)}}};
  ok(hitgrid_index_rulings(index, casts.data(), 2, numbers.data(), slots.data(), 3, nullptr, rulings.data(),
                           &error));
  EXPECT_TRUE(rulings[0].reason == HITGRID_REASON_OUTSIDE && rulings[0].gap == 19);
  EXPECT_TRUE(rulings[1].reason == HITGRID_REASON_ABSENT && std::isnan(rulings[1].gap));
  EXPECT_TRUE(rulings[2].reason == HITGRID_REASON_NONE && rulings[2].gap == -1);
  refused(hitgrid_index_rulings(index, casts.data(), 2, nullptr, slots.data(), 3, nullptr, rulings.data(),
                                &error),
          "pair 2 needs cast 2");
  refused(hitgrid_index_ruling(index, &casts[1], 9, nullptr, rulings.data(), &error), "slot 9 is empty");
  casts[0].rewind = 2;
  refused(hitgrid_index_query(index, casts.data(), 2, nullptr, hits, &error), "rewind is 2");
}

TEST_F(CServer, MapsIdsToSlots) {
  hitgrid_slot_map* map = nullptr;
  ok(hitgrid_slot_map_create(1, &map, &error));
  ok(hitgrid_slot_map_set_time(map, 0, &error));
  const Longs ids{1ULL << 63, 7, 8, 9};
  Words slots(4);
  ok(hitgrid_slot_map_add(map, ids.data(), 2, slots.data(), &error));
  ok(hitgrid_slot_map_remove(map, ids.data(), 1, slots.data(), &error));
  ok(hitgrid_slot_map_add(map, &ids[2], 1, slots.data(), &error));
  ok(hitgrid_slot_map_set_time(map, 2, &error));
  ok(hitgrid_slot_map_add(map, &ids[3], 1, slots.data(), &error));
  ok(hitgrid_slot_map_find(map, ids.data(), 4, slots.data(), &error));
  EXPECT_EQ(slots, (Words{HITGRID_NO_SLOT, 1, 2, 0}));
  const uint64_t* by_slot = nullptr;
  uint32_t count = 0;
  ok(hitgrid_slot_map_ids(map, &by_slot, &count, &error));
  EXPECT_EQ(Longs(by_slot, by_slot + count), (Longs{9, 7, 8}));
  hitgrid_slot_map_destroy(map);
}

TEST_F(CServer, RaisesTheEventsOfEffects) {
  hitgrid_effects* effects = nullptr;
  ok(hitgrid_effects_create(&effects, &error));
  const Words numbers{5, 6};
  const std::array<hitgrid_cast, 2> casts{
      {{.size = cast_size, .radius = 20}, {.size = cast_size, .radius = -1}}};
  refused(hitgrid_effects_set(effects, numbers.data(), casts.data(), 2, &error), "casts[1]: radius is -1");
  ok(hitgrid_effects_update(effects, index, nullptr, events, &error));
  EXPECT_EQ(take_events(), Events{});
  ok(hitgrid_effects_set(effects, numbers.data(), casts.data(), 1, &error));
  ok(hitgrid_effects_update(effects, index, nullptr, events, &error));
  EXPECT_EQ(listed(hitgrid_effects_inside, effects, 5), (Words{1, 2}));
  ok(hitgrid_effects_remove_agent(effects, 2, &error));
  ok(hitgrid_effects_update(effects, index, nullptr, events, &error));
  EXPECT_EQ(
      take_events(),
      (Events{{HITGRID_ENTER, 1, 5}, {HITGRID_ENTER, 2, 5}, {HITGRID_LEAVE, 2, 5}, {HITGRID_ENTER, 2, 5}}));
  ok(hitgrid_effects_remove(effects, 5, &error));
  ok(hitgrid_effects_update(effects, index, nullptr, events, &error));
  EXPECT_EQ(take_events(), (Events{{HITGRID_LEAVE, 1, 5}, {HITGRID_LEAVE, 2, 5}}));
  hitgrid_effects_destroy(effects);
}

TEST_F(CServer, KeepsMutualInterest) {
  const hitgrid_view view{.size = sizeof view, .radius = 12};
  hitgrid_interest* interest = nullptr;
  ok(hitgrid_interest_create(&view, &interest, &error));
  ok(hitgrid_interest_assign(interest, &agents, &error));
  ok(hitgrid_interest_tick(interest, events, &error));
  EXPECT_EQ(take_events().size(), 2);
  EXPECT_EQ(listed(hitgrid_interest_in_view, interest, 2), (Words{0, 1}));
  ok(hitgrid_interest_remove(interest, 0, &error));
  ok(hitgrid_interest_set(interest, 3, 0, 0, &error));
  ok(hitgrid_interest_tick(interest, events, &error));
  Events found = take_events();
  for (auto& [kind, slot, place] : found) {
    if (slot > place) place = std::exchange(slot, static_cast<uint32_t>(place));
  }
  EXPECT_EQ(found, (Events{{HITGRID_LEAVE, 0, 2}, {HITGRID_ENTER, 1, 3}}));
  uint64_t bytes = 0;
  ok(hitgrid_interest_memory_bytes(interest, &bytes, &error));
  EXPECT_GT(bytes, 0);
  hitgrid_interest_destroy(interest);
}

TEST_F(CServer, KeepsInterestByObserver) {
  hitgrid_observers* observers = nullptr;
  ok(hitgrid_observers_create(&observers, &error));
  ok(hitgrid_observers_assign(observers, &agents, &error));
  hitgrid_observer observer{.size = sizeof observer, .slot = 0, .radius = 25, .exclude_mask = 4};
  ok(hitgrid_observers_observe(observers, &observer, 1, &error));
  ok(hitgrid_observers_tick(observers, events, &error));
  ok(hitgrid_observers_move(observers, 1, 0, 0, &error));
  ok(hitgrid_observers_set(observers, 3, 100, 0, 50, 1, &error));
  ok(hitgrid_observers_tick(observers, events, &error));
  EXPECT_EQ(take_events(), (Events{{HITGRID_ENTER, 1, 0}, {HITGRID_LEAVE, 1, 0}, {HITGRID_ENTER, 3, 0}}));
  EXPECT_EQ(listed(hitgrid_observers_in_view, observers, 0), Words{3});
  EXPECT_EQ(listed(hitgrid_observers_of, observers, 3), Words{0});
  ok(hitgrid_observers_stop(observers, 0, &error));
  ok(hitgrid_observers_remove(observers, 0, &error));
  refused(hitgrid_observers_observe(observers, &observer, 1, &error), "slot 0 is empty");
  ok(hitgrid_observers_tick(observers, events, &error));
  EXPECT_EQ(take_events(), (Events{{HITGRID_LEAVE, 3, 0}}));
  hitgrid_observers_destroy(observers);
}

TEST_F(CServer, FindsAndTracksAreas) {
  const std::array<hitgrid_area, 2> list{
      {{.size = sizeof(hitgrid_area), .outline = HITGRID_ELLIPSE, .id = 70, .width = 50, .height = 50},
       {.size = sizeof(hitgrid_area), .outline = HITGRID_ELLIPSE, .id = 80, .width = 24, .height = 24}}};
  hitgrid_areas* areas = nullptr;
  ok(hitgrid_areas_create(list.data(), 2, &areas, &error));
  const std::array<double, 6> points{10, 0, 30, 0, 20, 0};
  Longs starts(4);
  Longs ids(3);
  ok(hitgrid_areas_at_many(areas, points.data(), nullptr, 3, starts.data(), ids.data(), 1, &error));
  EXPECT_EQ(std::pair(starts, ids), std::pair(Longs{0, 2, 2, 3}, Longs{80, 0, 0}));
  ok(hitgrid_areas_at_many(areas, points.data(), nullptr, 3, starts.data(), ids.data(), 3, &error));
  EXPECT_EQ(ids, (Longs{80, 70, 70}));

  hitgrid_tracker* tracker = nullptr;
  ok(hitgrid_tracker_create(areas, 2, &tracker, &error));
  ok(hitgrid_tracker_reload(tracker, areas, &error));
  hitgrid_areas_destroy(areas);
  ok(hitgrid_tracker_update(tracker, &agents, events, &error));
  EXPECT_EQ(take_events(), (Events{{HITGRID_ENTER, 1, 70}, {HITGRID_ENTER, 1, 80}, {HITGRID_ENTER, 2, 70}}));
  EXPECT_EQ(listed(hitgrid_tracker_agents_in, tracker, 70), (Words{1, 2}));
  uint32_t count = 0;
  refused(hitgrid_tracker_agents_in(tracker, 5, nullptr, 0, &count, &error), "no area with the id 5");
  ok(hitgrid_tracker_move(tracker, 1, 13, 0, nullptr, events, &error));
  ok(hitgrid_tracker_areas_of(tracker, 1, ids.data(), 3, &count, &error));
  EXPECT_EQ(Longs(ids.begin(), ids.begin() + count), (Longs{80, 70})) << "within the margin";
  ok(hitgrid_tracker_teleport(tracker, 1, 13, 0, nullptr, events, &error));
  ok(hitgrid_tracker_remove(tracker, 2, events, &error));
  EXPECT_EQ(take_events(), (Events{{HITGRID_LEAVE, 1, 80}, {HITGRID_LEAVE, 2, 70}}));

  const std::array<double, 3> bodies{6, 0, 0};
  agents.body = bodies.data();
  ok(hitgrid_tracker_update(tracker, &agents, events, &error));
  EXPECT_EQ(listed(hitgrid_tracker_agents_in, tracker, 70), (Words{0, 1, 2}));
  ok(hitgrid_tracker_set_body(tracker, 0, 1, 0, &error));
  ok(hitgrid_tracker_move(tracker, 0, 30, 0, nullptr, events, &error));
  EXPECT_EQ(listed(hitgrid_tracker_agents_in, tracker, 70), (Words{1, 2}));
  hitgrid_tracker_destroy(tracker);
}

TEST_F(CServer, TakesManyWallsAndLinesAtOnce) {
  hitgrid_walls* walls = nullptr;
  ok(hitgrid_walls_create(&walls, &error));
  const std::array<double, 8> corners{10, -5, 10, 5, -4, -5, -4, 5};
  std::array<hitgrid_wall, 2> list{
      {{.size = sizeof(hitgrid_wall), .point_count = 2, .points = corners.data()},
       {.size = sizeof(hitgrid_wall), .point_count = 2}}};
  const std::array<double, 6> starts{};
  const std::array<double, 6> ends{20, 0, 0, 20, -20, 0};
  std::array<uint8_t, 3> clear{};
  refused(hitgrid_walls_add_many(walls, list.data(), 2, nullptr, &error), "list[1]: a wall's points is null");
  ok(hitgrid_walls_in_sight_many(walls, starts.data(), ends.data(), 3, nullptr, clear.data(), &error));
  EXPECT_EQ(clear, (std::array<uint8_t, 3>{1, 1, 1})) << "none was added";

  list[1].points = &corners[4];
  Words numbers(2);
  ok(hitgrid_walls_add_many(walls, list.data(), 2, numbers.data(), &error));
  ok(hitgrid_walls_in_sight_many(walls, starts.data(), ends.data(), 3, nullptr, clear.data(), &error));
  EXPECT_EQ(clear, (std::array<uint8_t, 3>{0, 1, 0}));
  std::array<hitgrid_wall_hit, 3> firsts{{{.size = sizeof(hitgrid_wall_hit)}}};
  ok(hitgrid_walls_first_many(walls, starts.data(), ends.data(), 3, nullptr, firsts.data(), &error));
  EXPECT_EQ((Words{firsts[0].wall, firsts[1].wall, firsts[2].wall}),
            (Words{numbers[0], HITGRID_NO_WALL, numbers[1]}));
  EXPECT_DOUBLE_EQ(firsts[2].x, -4);
  hitgrid_walls_destroy(walls);
}

}  // namespace
