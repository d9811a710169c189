// Uses every header, type and function that release 0.1.0 installed. Structs are filled both by position and
// by name, and with -Wextra, so a new field must come last and have a default.
#include <gtest/gtest.h>
#include <hitgrid/hitgrid.h>
#include <hitgrid/plugin.h>

#include <array>
#include <hitgrid/areas/area.hpp>
#include <hitgrid/areas/area_map.hpp>
#include <hitgrid/areas/check.hpp>
#include <hitgrid/areas/scanline.hpp>
#include <hitgrid/areas/tracker.hpp>
#include <hitgrid/formation/assignment.hpp>
#include <hitgrid/formation/formation.hpp>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/geometry/executor.hpp>
#include <hitgrid/geometry/hit_rule.hpp>
#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/geometry/shape.hpp>
#include <hitgrid/geometry/strided.hpp>
#include <hitgrid/geometry/vec2.hpp>
#include <hitgrid/hits/agent_index.hpp>
#include <hitgrid/hits/cast.hpp>
#include <hitgrid/hits/method.hpp>
#include <hitgrid/stencil/bake.hpp>
#include <hitgrid/stencil/stencil.hpp>
#include <hitgrid/sync/interest.hpp>
#include <hitgrid/sync/policy.hpp>
#include <type_traits>

namespace {

using namespace hitgrid;
using Slots = std::vector<Slot>;

static_assert(HITGRID_INTERFACE_VERSION == 1 && HITGRID_POLYGON == 0 && HITGRID_STENCIL == 6);
static_assert(HITGRID_PLUGIN_VERSION >= 1 && HITGRID_PLUGIN_CROSS == 4);
static_assert(tolerance == 1e-6 && max_coordinate >= 1e7 && max_count >= 16'000'000 && min_cell_side <= 1e-8);
static_assert(max_stencil_side >= 1025 && max_facings >= 360 && max_findings > 0);
static_assert(max_optimal_squad >= 256 && max_untangled_squad >= 4096);
static_assert(static_cast<int>(ShapeKind::stencil) == 6 && static_cast<int>(Algorithm::stencil) == 6);

// Games keep these in constant tables, and copy them as bytes.
static_assert(std::is_trivially_copyable_v<Shape> && std::is_trivially_copyable_v<Cast> &&
              std::is_trivially_copyable_v<Agent>);
static_assert(Shape{ShapeKind::fan, 5, 1, 90, 0, 0, 0} == Shape::fan(5, 90, 1));
static_assert(Shape{.kind = ShapeKind::rect, .length = 3, .width = 2, .back = 1} == Shape::rect(3, 2, 1));
static_assert(Shape::ring(2, 1).inner == 1 && Shape::cross(2, 1).width == 1 && Shape::target(2).radius == 2);
static_assert(Agent{{1, 2}, 3, 4} == Agent{.position = {1, 2}, .body = 3, .layers = 4});
static_assert(Cast{Shape::stencil(), {1, 2}, 3, Vec2{4, 5}, 6, 7, 8, 9, 10, nullptr} ==
              Cast{.shape = Shape::stencil(),
                   .position = {1, 2},
                   .facing = 3,
                   .aim = Vec2{4, 5},
                   .range = 6,
                   .caster = 7,
                   .target = 8,
                   .mask = 9,
                   .limit = 10,
                   .stencil = nullptr});
static_assert(Cast{.limit = 1}.mask == all_layers && Cast{}.caster == no_slot &&
              Agent{.body = 1}.layers == 1);

TEST(Release, VectorsAnglesAndCells) {
  constexpr Vec2 a{3, 4};
  static_assert(a + a - a * 2 == Vec2{} && dot(a, a) == 25 && cross(a, left_of(a)) == 25);
  EXPECT_EQ(length(a), distance({}, a));
  Box box;
  EXPECT_TRUE(box.empty());
  box.include(a);
  EXPECT_EQ(box.grown(1), (Box{.min = {2, 3}, .max = {4, 5}}));
  EXPECT_TRUE(box.contains(box.centre()) && box.overlaps(box) && box.size() == Vec2{});
  EXPECT_EQ(normal_facing(-90), 270);
  EXPECT_EQ(turn_between(350, 10), 20);
  EXPECT_EQ(facing_of(direction_of(90)), 90);
  const CellSize size{.width = 2, .height = 4};
  EXPECT_EQ(cell_of({-1, 5}, size), (Cell{1, 2} + Cell{0, 1} - Cell{2, 2}));
  EXPECT_EQ(centre_of({1, 1}, size), box_of({1, 1}, size).centre());
  EXPECT_THROW(validate(CellSize{0, 0}), InputError);
}

TEST(Release, ShapesAndTheHitRule) {
  const ShapeInfo& info = info_of(*shape_named("ring"));
  EXPECT_TRUE(info.kind == ShapeKind::ring && info.name == shapes()[1].name);
  const ShapeSize& size = info.sizes[0];
  EXPECT_TRUE(size.name == "radius" && size.value == &Shape::radius && size.required);
  const PlacedShape placed(Shape::fan(5, 180), Pose{.origin = {1, 0}, .facing = 90});
  EXPECT_TRUE(placed.hits({1, 5}) && placed.hits({1, 6}, 1) && !placed.hits({1, 6}));
  EXPECT_EQ(placed.gap({1, 7}, 0.5), 1.5);
  EXPECT_EQ(placed.distance({1, 4}), -1);
  EXPECT_EQ(placed.nearest_on_border({1, 7}), (Vec2{1, 5}));
  EXPECT_NEAR(placed.bounds().max.x, 6, 1e-9);
  EXPECT_EQ(placed.to_world(placed.to_local({2, 3})), (Vec2{2, 3}));
  EXPECT_TRUE(placed.forward() == placed.edge() && placed.shape().radius == 5 && placed.pose().facing == 90);
  EXPECT_EQ(pose_of({.aim = Vec2{0, 2}, .range = 2}), (Pose{{0, 2}, 90}));
  EXPECT_THROW(validate(Shape::circle(-1)), InputError);
  EXPECT_THROW(validate(Agent{.body = -1}), InputError);
  EXPECT_THROW(validate(Cast{.shape = Shape::stencil()}), InputError);
}

struct Serial : Executor {
  std::size_t concurrency() const override { return 2; }
  void run(std::size_t count, const std::function<void(std::size_t)>& task) override {
    for (std::size_t number = 0; number < count; ++number) task(number);
  }
};

TEST(Release, Hits) {
  const AlgorithmInfo& info = info_of(*algorithm_named("exact"));
  EXPECT_TRUE(info.algorithm == Algorithm::exact && info.follows_hit_rule && info.indexed);
  EXPECT_TRUE(info.name == algorithms()[3].name && !info.summary.empty());
  for (const Algorithm algorithm : {Algorithm::reference, Algorithm::polar, Algorithm::dot, Algorithm::exact,
                                    Algorithm::snapped, Algorithm::stencil_list, Algorithm::stencil}) {
    AgentIndex index(Method{algorithm, {{1, 1}, 8, BakeRule::centre}});
    Serial executor;
    index.assign(std::vector<Agent>{{{9, 9}}, {{1, 0}}}, &executor);
    index.set(2, {.position = {0, 1}});
    index.move(0, {0, 0});
    index.remove(1);
    EXPECT_TRUE(index.size() == 2 && !index.find(1) && index.memory_bytes() > 0);
    const std::array<Cast, 1> casts{{{.shape = Shape::circle(3), .limit = 1}}};
    Slots hits;
    index.query(casts[0], hits);
    EXPECT_EQ(hits, Slots{0});
    EXPECT_EQ(index.visited_cells(casts[0]).empty(), !info_of(index.method().algorithm).indexed);

    const std::array<float, 3> x{1, 0, 0};
    const std::array<double, 3> y{0, 1, 0};
    const std::array<std::uint64_t, 3> keys{9, 8, 0};
    index.assign({.count = 3, .x = {x.data(), sizeof(float)}, .y = y.data()});
    index.assign(AgentArrays{3, x.data(), y.data(), {}, {}, {}}, &executor);
    Work work{.cells_visited = 0, .agents_tested = 0};
    HitLists lists;
    index.query(casts, lists, {[](std::size_t, Slot slot) { return slot != 2; }, keys.data(), true, &work},
                &executor);
    EXPECT_TRUE(lists.size() == 1 && lists.total_hits() == 1 && work.hits == 1 && lists[0][0] == 1);
    index.query(casts, lists, {.sorted = true});
    EXPECT_EQ(lists[0][0], 2);
  }
  const double number = 7;
  const Numbers numbers(&number);
  EXPECT_TRUE(numbers && numbers.holds_doubles() && numbers.first() == &number && numbers.stride() == 8);
  EXPECT_EQ(numbers[0], Strided<double>(&number, 8)[0]);
  EXPECT_EQ(Method{.algorithm = Algorithm::exact}, Method{});
}

TEST(Release, Stencils) {
  const CellSet cells(std::vector<CellRun>{{.dy = 1, .first = 0, .last = 1}});
  EXPECT_EQ(CellSet(cells.cells()), cells);
  EXPECT_TRUE(!cells.empty() && cells.size() == 2 && cells.runs().size() == 1 && cells.contains(cells.max()));
  EXPECT_EQ(cells.turned(1).min(), (Cell{-1, 0}));
  const std::vector<Drawing> drawings{{90, cells}};
  EXPECT_EQ(Stencil::authored(drawings).at(180), cells.turned(1));
  EXPECT_EQ(Stencil::of_facings({{.facing = 90}}).facings().size(), 1);
  EXPECT_TRUE(Stencil().at(0).empty());
  EXPECT_EQ(bake_rule_named(name_of(BakeRule::touch)), BakeRule::touch);
  EXPECT_EQ(facing_number(50, 8), 1);
  EXPECT_EQ(bake(Shape::circle(20)).at(0), bake_facing(Shape::circle(20), 0, {}));
  EXPECT_EQ(bake(Shape::circle(20), {.rule = BakeRule::cover}).at(0).size(), 1);
  EXPECT_THROW(validate(BakeOptions{.directions = 0}), InputError);
}

AreaMap town() {
  return AreaMap({{1, "town", "west", 0, {{0, 0}, {10, 0}, {10, 10}, {0, 10}}, OutlineKind::polygon, {}, ""},
                  {.id = 2, .map = "west", .kind = OutlineKind::ellipse, .frame = {{5, 5}, {2, 1}, 0}}});
}

TEST(Release, Areas) {
  const AreaMap map = town();
  const Area& square = map.areas()[0];
  EXPECT_TRUE(holds(square, {1, 1}) && outline_points(square, 8).size() == 4 && map.name() == "west");
  EXPECT_TRUE(bounds_of(square) == map.bounds(0) && map.bounds().max.x == 10 && map.memory_bytes() > 0);
  EXPECT_EQ(surface_of(square), map.surface(0));
  EXPECT_EQ(distance_to_outline(square, {1, 5}), 1);
  EXPECT_TRUE(map.find(3) == no_area && map.innermost({5, 5}) == 1 && map.parent(1) == 0);
  std::vector<AreaIndex> found;
  map.areas_at({5, 5}, found);
  EXPECT_EQ(found, (std::vector<AreaIndex>{1, 0}));
  EXPECT_EQ(split_into_maps({square}).size(), 1);
  EXPECT_THROW(validate(Area{.kind = OutlineKind::capsule, .frame = {.facing = 0}}), InputError);

  const AreaFinding finding = check_areas(map, CellSize{8, 8}).at(0);
  EXPECT_TRUE(finding == (AreaFinding{AreaProblem::too_small, 1, no_area, finding.spot}) ||
              finding.problem == AreaProblem::hidden);
  EXPECT_TRUE(check_areas(map).empty());
  EXPECT_EQ(name_of(AreaFinding{.problem = AreaProblem::self_crossing}.problem), "self-crossing");
  const ScanlineTable table(map, {1, 1});
  EXPECT_TRUE(table.innermost({5, 5}) == 1 && table.cell().width == 1 && table.memory_bytes() > 0);
  EXPECT_EQ(table.runs(0), (std::vector<AreaRun>{{.column = 0, .area = 0}, {10, no_area}}));
  EXPECT_EQ(table.bands().at(0), (RowBand{.first_row = 0, .last_row = 3}));
  EXPECT_TRUE(table.row_count() == 10 && table.run_count() == 24);
}

TEST(Release, AreaTracker) {
  AreaTracker tracker(town(), 1);
  std::vector<AreaEvent> events;
  tracker.move(0, {1, 1}, events);
  tracker.teleport(0, {-0.5, 1}, events);
  EXPECT_EQ(events, (std::vector<AreaEvent>{{0, 0, AreaEvent::Kind::enter}, {0, 0, AreaEvent::Kind::leave}}));
  const double five = 5;
  tracker.update(std::vector<Vec2>{{1, 1}, {2, 2}}, events);
  tracker.update(1, &five, &five, events);
  tracker.reload(tracker.map());
  Slots found;
  tracker.areas_of(0, found);
  EXPECT_EQ(found, (Slots{tracker.innermost(0), 0}));
  tracker.agents_in(1, found);
  EXPECT_EQ(found, Slots{0});
  tracker.remove(0, events);
  EXPECT_TRUE(tracker.population(0) == 0 && tracker.margin() == 1 && tracker.memory_bytes() > 0);
}

TEST(Release, Interest) {
  static_assert(View::circle(5, 1) == View{ViewKind::circle, 5, {}, 1});
  static_assert(View::blocks({}, 1) == View{.kind = ViewKind::blocks, .margin = 1});
  EXPECT_THROW(validate(View::circle(-1)), InputError);
  InterestManager manager(View::circle(5));
  const std::array<double, 2> x{0, 1};
  manager.assign(2, x.data(), x.data());
  manager.set(2, {50, 0});
  const InterestEvents events = manager.tick();
  ASSERT_EQ(events.entered.size(), 1);
  const SlotPair pair = events.entered[0];
  EXPECT_EQ(pair.first + pair.second, 1);
  Slots seen;
  manager.in_view(0, seen);
  EXPECT_EQ(seen, Slots{1});
  EXPECT_EQ(manager.view_bounds(0).max.x, manager.view().radius);
  manager.remove(1);
  EXPECT_EQ(manager.tick().left.size(), 1);
}

TEST(Release, Sync) {
  EXPECT_EQ(sync_rule_names()[4], name_of(SyncRule::reckoning));
  static_assert(SyncPolicy{SyncRule::cell, 1, {}, 2, true} ==
                SyncPolicy{.rule = SyncRule::cell, .interval = 1, .distance = 2, .final_update = true});
  static_assert(PositionUpdate{1, {}, {2, 0}}.predict(2) == Vec2{2, 0});
  EXPECT_THROW(validate(SyncPolicy{.rule = SyncRule::time, .interval = -1}), InputError);
  const SyncPolicy policy{.rule = SyncRule::distance, .distance = 2};
  SyncState state;
  EXPECT_TRUE(!state.started() && state.sample(policy, 1, {}) && !state.sample(policy, 2, {1, 0}));
  EXPECT_EQ(state.last_sent(), PositionUpdate{.time = 1});
}

TEST(Release, Formations) {
  EXPECT_EQ(pattern_names()[3], name_of(Pattern::wedge));
  const Formation custom{Pattern::custom, 2, {{.left = 3, .back = 1}}};
  EXPECT_EQ(slot_position(custom, {.facing = 0}, 1), (Vec2{-2, 6}));
  EXPECT_THROW(validate(Formation{.spacing = 0}), InputError);
  const std::vector<Vec2> slots = slot_positions({.pattern = Pattern::column}, {}, 2);
  EXPECT_EQ(assign_slots(std::vector<Vec2>{{-5, 0}, {5, 0}}, slots), (Slots{1, 0}));
}

}  // namespace
