#include "analysis/cases/case_files.hpp"

#include "analysis/answers/answering.hpp"
#include "analysis/cases/case_export.hpp"
#include "analysis/cases/expectation.hpp"
#include "analysis/cases/scene_conversion.hpp"
#include "document/saving/scene_file.hpp"
#include "io/encounter/agents.hpp"
#include "io/encounter/casts.hpp"
#include "io/stencils/stencil_export.hpp"
#include "io/tables/table_writer.hpp"
#include "simulation/world.hpp"

namespace hitgrid::sandbox {
namespace {

// A table holds only segments, so the walls that stop the cast's sight become their edges.
std::string replace_walls_by_edges(io::Encounter& encounter, const Box& bounds) {
  const io::CastRecord& cast = encounter.casts.front();
  io::TableWriter table({"x1", "y1", "x2", "y2", "id"});
  std::vector<io::WallRecord> segments;
  for (const WallEdge& edge :
       encounter.walls_on(cast.map)->edges_in(bounds.grown(1), {cast.cast.elevation})) {
    segments.push_back({.wall = Wall::segment(edge.from, edge.to),
                        .id = encounter.walls->record_of(cast.map, edge.wall).id,
                        .map = {}});
    table.number(edge.from.x)
        .number(edge.from.y)
        .number(edge.to.x)
        .number(edge.to.y)
        .text(segments.back().id);
  }
  encounter.walls = std::make_shared<const io::MapWalls>(std::move(segments));
  return table.finish();
}

}  // namespace

std::string case_as_scene(const Scene& single) {
  const Routines routines;
  Profiler profiler;
  World world(routines, profiler);
  world.open(std::make_shared<const Scene>(single));
  return write_scene({single, expectation_of(single, world.frame())});
}

std::string case_as_googletest(const Scene& single, std::string_view name) {
  io::Encounter encounter = encounter_of(single);
  // In the library each map has its own index, so an agent on another map is put on no layer.
  for (Slot slot = 0; slot < encounter.agents.size(); ++slot) {
    if (encounter.on_other_map(encounter.casts.front(), slot)) encounter.agents[slot].layers = 0;
  }
  std::vector<Wall> walls;
  for (const io::WallRecord& record : single.walls.records()) walls.push_back(record.wall);
  return googletest_case(name, {encounter.casts.front().cast, encounter.agents}, single.grid.cell, walls);
}

std::vector<CaseTable> case_as_tables(const Scene& single) {
  io::Encounter encounter = encounter_of(single);
  const bool has_walls = encounter.walls_on(encounter.casts.front().map) != nullptr;
  const std::string walls = has_walls ? replace_walls_by_edges(encounter, single.walls.bounds({})) : "";
  std::vector<CaseTable> tables{
      {"-casts.csv", io::write_casts(encounter.casts)},
      {"-agents.csv", io::write_agents(encounter.ids, encounter.agents, {}, encounter.maps)},
      {"-hits.csv", io::write_answers(true_answers(encounter, single.grid), encounter)}};
  if (has_walls) tables.push_back({"-walls.csv", walls});
  if (const io::CastRecord& cast = encounter.casts.front(); cast.stencil) {
    const io::NamedStencil named{cast.stencil_name, cast.stencil, {}};
    io::Notices ignored;
    tables.push_back(
        {"-stencil.json", io::export_stencils({&named, 1}, io::StencilFormat::json, {}, ignored)});
  }
  return tables;
}

}  // namespace hitgrid::sandbox
