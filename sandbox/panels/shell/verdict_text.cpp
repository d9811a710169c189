#include "panels/shell/verdict_text.hpp"

#include <fmt/format.h>

#include "analysis/cases/case_files.hpp"
#include "analysis/cases/scene_conversion.hpp"
#include "analysis/inspect/agent_inspection.hpp"
#include "analysis/log/log_words.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_layer.hpp"

namespace hitgrid::sandbox {

std::string verdict_text(const Ui& ui) {
  const Scene& scene = ui.scene();
  const LiveCast* selected = ui.selected_live_cast();
  std::string lines =
      fmt::format("{}, step {}. A is {} and B is {}.", scene.name, ui.frame().step,
                  scene.side_name(&Scene::a), scene.b_off ? "off" : scene.side_name(&Scene::b));
  if (ui.frame().casts.empty()) return lines;
  std::size_t both = 0;
  std::size_t missed = 0;
  std::size_t extra = 0;
  for (const LiveCast& live : ui.frame().casts) {
    if (selected != nullptr && &live != selected) continue;
    both += live.both.size();
    missed += live.missed.size();
    extra += live.extra.size();
  }
  lines += "\n" + (selected != nullptr ? title_of(scene.casts[selected->index])
                                       : counted(ui.frame().casts.size(), "cast"));
  lines += scene.b_off ? fmt::format(": {} hit.", both)
                       : fmt::format(": {} hit by both, {} only by A, {} only by B.", both, missed, extra);
  if (selected == nullptr || ui.selected_agent() == nullptr) return lines;
  const auto answer = [](bool hit) { return hit ? "hits" : "misses"; };
  const io::Id id = scene.id_of(*ui.agent);
  const bool named = !id.is_number() || !labels_of(scene, *ui.agent).name.blank();
  lines += fmt::format(
      "\n{} is {}. A {} it", named ? agent_name(scene, *ui.agent) : "Agent " + io::to_text(id),
      inspect_agent(ui.world, *selected, *ui.agent).why.reason, answer(selected->hit_by_a(*ui.agent)));
  return lines + (scene.b_off ? "." : fmt::format(" and B {} it.", answer(selected->hit_by_b(*ui.agent))));
}

std::string explanation_text(const Ui& ui) {
  const Scene& scene = ui.scene();
  std::string lines = verdict_text(ui) + "\n";
  const LiveCast* live = ui.selected_live_cast();
  if (live == nullptr) return lines;
  const Agent* agent = ui.selected_agent();
  if (agent != nullptr) {
    const Explanation why = inspect_agent(ui.world, *live, *ui.agent).why;
    if (why.routine_hit != why.hit) lines += "B: " + why.routine_reason + ".\n";
    if (why.gap) lines += fmt::format("Gap: {}\n", *why.gap);
    lines += fmt::format("Distance: {}\nBearing: {}\nCell offset: {}, {}\n", why.distance, why.bearing,
                         why.cell_offset.x, why.cell_offset.y);
  }
  return lines + "\nThe case as a scene file, from hitgrid " HITGRID_VERSION ":\n\n" +
         case_as_scene(case_of(scene, ui.frame(), *live, agent != nullptr ? ui.agent : std::nullopt));
}

}  // namespace hitgrid::sandbox
