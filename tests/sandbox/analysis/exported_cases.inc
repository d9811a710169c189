// A hitgrid test case, format 1. Link it with hitgrid::engine and GTest::gtest_main.
#include <gtest/gtest.h>

#include <hitgrid/hits/agent_index.hpp>
#include <vector>

TEST(Hitgrid, CaseFireCone2) {
  hitgrid::Cast cast;
  cast.shape.kind = hitgrid::ShapeKind::fan;
  cast.shape.radius = 100;
  cast.shape.angle = 45.5;
  cast.shape.inner = 1e-07;
  cast.position = {9000000, 0.1};
  cast.aim = hitgrid::Vec2{9000003, 4};
  cast.range = 5;
  cast.caster = 0;
  cast.mask = 0xffff0003;
  cast.limit = 2;

  // {{x, y}, body, layers}
  const std::vector<hitgrid::Agent> agents{
      {{9000000, 0.1}, 0, 0x1},  // 0 missed: it is the caster
      {{9000030, 40}, 2.5, 0x6},  // 1 hit: 22.1 degrees inside the left edge, and its body of 2.5 reaches 19.4 in
      {{9000031, 400}, 0, 0x1},  // 2 missed: 299 from the left corner
  };

  hitgrid::Method method;
  method.grid.cell = {20, 20};
  hitgrid::AgentIndex index(method);
  index.assign(agents);
  hitgrid::QueryOptions options;
  options.sorted = true;
  std::vector<hitgrid::Slot> hits;
  index.query(cast, hits, options);

  const std::vector<hitgrid::Slot> expected{1};
  EXPECT_EQ(hits, expected);
}
// A hitgrid test case, format 1. Link it with hitgrid::engine and GTest::gtest_main.
#include <gtest/gtest.h>

#include <hitgrid/hits/agent_index.hpp>
#include <vector>

TEST(Hitgrid, Case) {
  hitgrid::Cast cast;
  cast.shape.kind = hitgrid::ShapeKind::stencil;
  cast.position = {0, 0};
  cast.facing = 180;
  // The one facing that this cast uses, as {dy, first dx, last dx}.
  const std::vector<hitgrid::CellRun> runs{
      {0, -2, -1},
  };
  const auto stencil = hitgrid::Stencil::of_facings({{0, hitgrid::CellSet(runs)}});
  cast.stencil = &stencil;

  // {{x, y}, body, layers}
  const std::vector<hitgrid::Agent> agents{
      {{-3, 1}, 0, 0x1},  // 0 hit: its cell offset (-2, 0) is in the stencil
      {{1, 3}, 0, 0x1},  // 1 missed: its cell offset (0, 1) is not in the stencil
  };

  hitgrid::Method method;
  method.grid.cell = {2.5, 2};
  hitgrid::AgentIndex index(method);
  index.assign(agents);
  hitgrid::QueryOptions options;
  options.sorted = true;
  std::vector<hitgrid::Slot> hits;
  index.query(cast, hits, options);

  const std::vector<hitgrid::Slot> expected{0};
  EXPECT_EQ(hits, expected);
}
// A hitgrid test case, format 1. Link it with hitgrid::engine and GTest::gtest_main.
#include <gtest/gtest.h>

#include <hitgrid/hits/agent_index.hpp>
#include <vector>

TEST(Hitgrid, CaseNobody) {
  hitgrid::Cast cast;
  cast.shape.kind = hitgrid::ShapeKind::target;
  cast.shape.radius = 1;
  cast.position = {0, 0};
  cast.facing = 1.2345678901234568e+20;

  // {{x, y}, body, layers}
  const std::vector<hitgrid::Agent> agents{
  };

  hitgrid::Method method;
  method.grid.cell = {20, 20};
  hitgrid::AgentIndex index(method);
  index.assign(agents);
  hitgrid::QueryOptions options;
  options.sorted = true;
  std::vector<hitgrid::Slot> hits;
  index.query(cast, hits, options);

  const std::vector<hitgrid::Slot> expected{};
  EXPECT_EQ(hits, expected);
}
