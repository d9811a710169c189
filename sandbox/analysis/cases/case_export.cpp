#include "analysis/cases/case_export.hpp"

#include <fmt/format.h>

#include "analysis/explain/explanation.hpp"

namespace hitgrid::sandbox {
namespace {

/// The letters and digits of a name, in CamelCase. The prefix keeps it from being a macro or a number.
std::string identifier_of(std::string_view name) {
  std::string identifier = "Case";
  bool starts_word = true;
  for (const char letter : name) {
    const bool lower = letter >= 'a' && letter <= 'z';
    const bool kept = lower || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
    if (kept) identifier += lower && starts_word ? static_cast<char>(letter - 'a' + 'A') : letter;
    starts_word = !kept;
  }
  return identifier;
}

std::string point_text(Vec2 point) { return fmt::format("{{{}, {}}}", point.x, point.y); }

std::string stencil_lines(const Cast& cast) {
  const double facing = landing_of(cast).facing;
  std::string text = "  // The one facing that this cast uses, as {dy, first dx, last dx}.\n";
  text += "  const std::vector<hitgrid::CellRun> runs{\n";
  for (const CellRun& run : cast.stencil->at(facing).runs()) {
    text += fmt::format("      {{{}, {}, {}}},\n", run.dy, run.first, run.last);
  }
  text += "  };\n  const auto stencil = hitgrid::Stencil::of_facings({{0, hitgrid::CellSet(runs)}});\n";
  return text + "  cast.stencil = &stencil;\n";
}

std::string cast_lines(const Cast& cast) {
  // This stops compiling when a cast gains a field, which must then be written too.
  [[maybe_unused]] const auto& [shape, position, facing, aim, range, caster, target, mask, limit, cells,
                                elevation, above, below, sight, bodies, extra_reach, facing_offset,
                                forward_offset, speed, require_mask, exclude_mask] = cast;
  const ShapeInfo& info = info_of(cast.shape.kind);
  std::string text =
      fmt::format("  hitgrid::Cast cast;\n  cast.shape.kind = hitgrid::ShapeKind::{};\n", info.name);
  const auto set = [&](std::string_view field, const auto& value) {
    text += fmt::format("  cast.{} = {};\n", field, value);
  };
  for (const ShapeSize& size : info.sizes) set("shape." + std::string(size.name), cast.shape.*size.value);
  if (info.has_points) {
    std::string points;
    for (const Vec2 point : cast.shape.points) points += (points.empty() ? "" : ", ") + point_text(point);
    text += fmt::format("  const std::vector<hitgrid::Vec2> points{{{}}};\n", points);
    set("shape.points", "points");
  }
  set("position", point_text(cast.position));
  if (cast.aim) set("aim", "hitgrid::Vec2" + point_text(*cast.aim));
  if (!cast.aim) set("facing", cast.facing);
  if (cast.range) set("range", *cast.range);
  if (cast.caster != no_slot) set("caster", cast.caster);
  if (cast.target != no_slot) set("target", cast.target);
  if (cast.mask != all_layers) set("mask", fmt::format("{:#x}", cast.mask));
  if (require_mask != 0) set("require_mask", fmt::format("{:#x}", require_mask));
  if (exclude_mask != 0) set("exclude_mask", fmt::format("{:#x}", exclude_mask));
  if (cast.limit != 0) set("limit", cast.limit);
  if (elevation != 0) set("elevation", elevation);
  if (above != unbounded) set("above", above);
  if (below != unbounded) set("below", below);
  if (sight != Sight::centre)
    set("sight", fmt::format("hitgrid::Sight::{}", sight_names()[static_cast<std::size_t>(sight)]));
  if (bodies != Bodies::full)
    set("bodies", fmt::format("hitgrid::Bodies::{}", bodies_names()[static_cast<std::size_t>(bodies)]));
  if (extra_reach != 0) set("extra_reach", extra_reach);
  if (facing_offset != 0) set("facing_offset", facing_offset);
  if (forward_offset != 0) set("forward_offset", forward_offset);
  return cast.shape.kind == ShapeKind::stencil ? text + stencil_lines(cast) : text;
}

std::string wall_lines(const Wall& wall) {
  std::string text = "  {\n    hitgrid::Wall wall;\n";
  const auto set = [&](std::string_view field, const auto& value) {
    text += fmt::format("    wall.{} = {};\n", field, value);
  };
  if (wall.kind != WallKind::segments)
    set("kind", wall.kind == WallKind::solid ? "hitgrid::WallKind::solid" : "hitgrid::WallKind::tiles");
  for (const Vec2 point : wall.points)
    text += fmt::format("    wall.points.push_back({});\n", point_text(point));
  const TileGrid& grid = wall.tiles;
  if (wall.kind == WallKind::tiles) {
    set("tiles", fmt::format("hitgrid::TileGrid({}, {}, {}, {})", grid.columns(), grid.rows(),
                             point_text({grid.tile().width, grid.tile().height}), point_text(grid.origin())));
  }
  for (std::int64_t y = 0; y < grid.rows(); ++y) {
    std::string columns;
    for (std::int64_t x = 0; x < grid.columns(); ++x) {
      if (grid.solid({x, y})) columns += fmt::format("{}{}", columns.empty() ? "" : ", ", x);
    }
    if (!columns.empty())
      text += fmt::format("    for (int x : {{{}}}) wall.tiles.set({{x, {}}}, true);\n", columns, y);
  }
  if (wall.blocks != Blocks::all)
    set("blocks", fmt::format("hitgrid::Blocks::{}", blocks_names()[static_cast<std::size_t>(wall.blocks)]));
  if (wall.min_z != -unbounded) set("min_z", wall.min_z);
  if (wall.max_z != unbounded) set("max_z", wall.max_z);
  if (wall.open) set("open", "true");
  return text + "    walls.add(wall);\n  }\n";
}

std::string agent_lines(const HitCase& hit_case, CellSize cell, const Walls& walls) {
  std::string text = "  // {{x, y}, body, layers}\n  const std::vector<hitgrid::Agent> agents{\n";
  // Under a limit, each reason reads every agent.
  const bool commented = hit_case.agents.size() <= 1000;
  for (Slot slot = 0; slot < hit_case.agents.size(); ++slot) {
    const Agent& agent = hit_case.agents[slot];
    const bool flat = agent.elevation == 0 && agent.height == 0;
    const std::string heights = flat ? "" : fmt::format(", {}, {}", agent.elevation, agent.height);
    text += fmt::format("      {{{}, {}, {:#x}{}}},  // {}", point_text(agent.position), agent.body,
                        agent.layers, heights, slot);
    if (ruling(hit_case.cast, slot, agent, {cell, &walls}).blocker.wall != no_wall) {
      text += " missed: behind a wall\n";
      continue;
    }
    text += commented ? fmt::format(" {}\n", reason_for(hit_case.cast, slot, hit_case.agents, cell)) : "\n";
  }
  return text + "  };\n";
}

}  // namespace

std::string googletest_case(std::string_view name, const HitCase& hit_case, CellSize cell,
                            std::span<const Wall> walls) {
  Walls index;
  std::string wall_text = walls.empty() ? "" : "  hitgrid::Walls walls;\n";
  for (const Wall& wall : walls) {
    index.add(wall);
    wall_text += wall_lines(wall);
  }
  if (!walls.empty()) wall_text += "  options.walls = &walls;\n";
  const std::unique_ptr<Solver> reference = routine_of(Algorithm::reference).start({cell});
  std::string expected;
  reference->assign(arrays_from(hit_case.agents), nullptr);
  reference->query({&hit_case.cast, 1}, {.sorted = true, .walls = &index}, nullptr);
  for (const Slot slot : reference->hits(0)) {
    expected += fmt::format("{}{}", expected.empty() ? "" : ", ", slot);
  }
  return fmt::format(R"(// A hitgrid test case, format 1. Link it with hitgrid::engine and GTest::gtest_main.
#include <gtest/gtest.h>

#include <hitgrid/hits/agent_index.hpp>
#include <vector>

TEST(Hitgrid, {}) {{
{}
{}
  hitgrid::Method method;
  method.grid.cell = {};
  hitgrid::AgentIndex index(method);
  index.assign(agents);
  hitgrid::QueryOptions options;
  options.sorted = true;
{}  std::vector<hitgrid::Slot> hits;
  index.query(cast, hits, options);

  const std::vector<hitgrid::Slot> expected{{{}}};
  EXPECT_EQ(hits, expected);
}}
)",
                     identifier_of(name), cast_lines(hit_case.cast), agent_lines(hit_case, cell, index),
                     point_text({cell.width, cell.height}), wall_text, expected);
}

}  // namespace hitgrid::sandbox
