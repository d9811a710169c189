#include "editing/skill_casts.hpp"
#include "editing/stencil_edits.hpp"
#include "scenes/scenes.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr const char* skill_table =
    "skill,shape,radius,inner,angle,length,width,range,limit,stencil,cooldown\n"
    "Breath,stencil,,,,,,,,Breath,12\n"
    "Cleave,fan,110,,120,,,,,,6\n"
    "Piercing Shot,rect,,,,220,30,,,,10\n"
    "Fireball,circle,55,,,,,240,8,,8\n"
    "Frost Ring,ring,110,60,,,,,,,20\n"
    "Starfall,cross,,,,100,36,,,,30\n";

// 12 cells straight ahead and 16 on the diagonal.
StencilDesign breath() {
  const CellSet straight(std::vector<CellRun>{{1, 0, 0}, {2, -1, 1}, {3, -1, 1}, {4, -2, 2}});
  const CellSet diagonal(std::vector<CellRun>{{1, -4, -1}, {2, -4, -1}, {3, -4, -1}, {4, -4, -1}});
  return {.drawings = {{90, straight}, {135, diagonal}}, .true_shape = Shape::fan(100, 60)};
}

Scene stencils_scene(const SceneOptions& /*options*/) {
  Scene scene;
  scene.crowd.count = 10'000;
  put_design(scene.stencils, "Breath", breath());
  for (const auto& [name, shape] :
       {std::pair{"Shockwave", Shape::ring(90, 50)}, {"Slash", Shape::fan(70, 150)}}) {
    put_design(scene.stencils, name, StencilDesign::of(bake(shape, scene.grid), shape));
  }
  io::Notices none;
  put_sheet(scene, SkillSheet({"", skill_table}, {}, none));
  const std::vector<io::Skill>& skills = scene.stencils.skills->skills();
  scene.add_cast({.cast = {.position = {-170, -50}, .facing = 75}});
  scene.add_cast({.cast = {.position = {90, -50}, .facing = 70}, .spin = 6});
  for (std::size_t index = 0; index < scene.casts.size(); ++index)
    take_skill(scene, skills[index], scene.casts[index]);
  scene.opening = {.workspace = "Stencils", .view = Box{{-300, -160}, {260, 130}}, .cast = 0};
  return scene;
}

}  // namespace

void add_stencil_scenes(std::vector<SceneEntry>& entries) { entries.push_back({"stencils", stencils_scene}); }

}  // namespace hitgrid::sandbox
