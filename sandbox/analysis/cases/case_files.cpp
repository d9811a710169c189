#include "analysis/cases/case_files.hpp"

#include "analysis/answers/answering.hpp"
#include "analysis/cases/case_export.hpp"
#include "analysis/cases/expectation.hpp"
#include "analysis/cases/scene_conversion.hpp"
#include "document/saving/scene_file.hpp"
#include "io/encounter/agents.hpp"
#include "io/encounter/casts.hpp"
#include "io/stencils/stencil_export.hpp"
#include "simulation/world.hpp"

namespace hitgrid::sandbox {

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
  return googletest_case(name, {encounter.casts.front().cast, encounter.agents}, single.grid.cell);
}

std::vector<CaseTable> case_as_tables(const Scene& single) {
  const io::Encounter encounter = encounter_of(single);
  std::vector<CaseTable> tables{
      {"-casts.csv", io::write_casts(encounter.casts)},
      {"-agents.csv", io::write_agents(encounter.ids, encounter.agents, {}, encounter.maps)},
      {"-hits.csv", io::write_answers(true_answers(encounter, single.grid), encounter)}};
  if (const io::CastRecord& cast = encounter.casts.front(); cast.stencil) {
    const io::NamedStencil named{cast.stencil_name, cast.stencil, {}};
    io::Notices ignored;
    tables.push_back(
        {"-stencil.json", io::export_stencils({&named, 1}, io::StencilFormat::json, {}, ignored)});
  }
  return tables;
}

}  // namespace hitgrid::sandbox
