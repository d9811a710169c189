#include "panels/movement/squad_edits.hpp"

#include <algorithm>

#include "panels/kit/charts.hpp"

namespace hitgrid::sandbox {
namespace {

void order(Ui& ui, std::string label, std::size_t squad, std::function<void(SquadOrder&)> change) {
  edit_squad(ui, std::move(label), squad,
             [step = ui.frame().step, change = std::move(change)](SquadPlan& plan) {
               change(new_order(plan, step));
             });
}

}  // namespace

const std::vector<LiveSquad>& live_squads(const Ui& ui) { return ui.world.system<SquadSystem>().squads(); }

std::string squad_title(const Ui& ui, std::size_t squad) {
  const std::string& name = ui.scene().movement.squads[squad].name;
  return name.empty() ? "Squad " + std::to_string(squad + 1) : name;
}

Colour squad_colour(std::size_t squad) {
  // Those of the series that no verdict uses.
  constexpr std::array colours{palette::series[0], palette::series[7], palette::series[4],
                               palette::series[5]};
  return colours.at(squad % colours.size());
}

void edit_squad(Ui& ui, std::string label, std::size_t squad, std::function<void(SquadPlan&)> change) {
  ui.edit(std::move(label), [squad, change = std::move(change)](Scene& scene) {
    if (squad < scene.movement.squads.size()) change(scene.movement.squads[squad]);
  });
}

void send_squad(Ui& ui, std::string label, std::size_t squad, const Pose& pose) {
  order(ui, std::move(label), squad, [pose](SquadOrder& given) {
    given.at = pose.origin;
    given.facing = pose.facing;
  });
}

void reform_squad(Ui& ui, std::string label, std::size_t squad, const Formation& formation) {
  order(ui, std::move(label), squad, [formation](SquadOrder& given) { given.formation = formation; });
}

void dismiss_member(Ui& ui, std::size_t squad) {
  if (squad >= live_squads(ui).size()) return;
  const LiveSquad& live = live_squads(ui)[squad];
  const std::vector<Slot>& members = live.squad.members;
  if (members.size() < 2) return;
  const bool chosen = ui.agent && std::ranges::count(members, *ui.agent) > 0;
  const Slot leaver = (chosen ? *ui.agent : members[(members.size() - 1) / 2]) - live.first;
  order(ui, "Dismiss a member", squad, [leaver](SquadOrder& given) { given.leavers.push_back(leaver); });
}

void add_squad(Ui& ui, std::size_t& selected) {
  const double spacing = round_up(ui.camera.visible().size().y / 22);
  Vec2 at = ui.camera.rounded(ui.camera.centre);
  const auto in_the_way = [&](const LiveSquad& other) {
    return distance(other.squad.pose.origin, at) < 4 * spacing;
  };
  while (std::ranges::any_of(live_squads(ui), in_the_way)) at.x += 6 * spacing;
  const SquadPlan plan{
      .speed = 4 * spacing, .body = spacing / 4, .orders = {{.at = at, .formation = {.spacing = spacing}}}};
  ui.agent.reset();
  ui.edit("Add squad", [plan, &selected](Scene& scene) {
    selected = scene.movement.squads.size();
    scene.movement.squads.push_back(plan);
  });
}

void delete_squad(Ui& ui, std::size_t squad) {
  ui.agent.reset();
  ui.edit("Delete squad", [squad](Scene& scene) {
    std::vector<SquadPlan>& squads = scene.movement.squads;
    if (squad < squads.size()) squads.erase(squads.begin() + static_cast<std::ptrdiff_t>(squad));
  });
}

}  // namespace hitgrid::sandbox
