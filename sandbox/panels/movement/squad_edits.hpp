#pragma once

#include "panels/ui.hpp"
#include "render/colour.hpp"
#include "simulation/movement/squad_orders.hpp"
#include "simulation/movement/squad_system.hpp"

/// What the squads' panels, tool and actions share. A squad is named by its index in the scene.
namespace hitgrid::sandbox {

const std::vector<LiveSquad>& live_squads(const Ui& ui);
std::string squad_title(const Ui& ui, std::size_t squad);
Colour squad_colour(std::size_t squad);

void edit_squad(Ui& ui, std::string label, std::size_t squad, std::function<void(SquadPlan&)> change);
/// These three are orders, which hold from the current step on.
void send_squad(Ui& ui, std::string label, std::size_t squad, const Pose& pose);
void reform_squad(Ui& ui, std::string label, std::size_t squad, const Formation& formation);
/// The selected agent if it is a member, else the one in the middle slot.
void dismiss_member(Ui& ui, std::size_t squad);

/// Of a handy size, in the middle of the view or beside a squad that is there. Sets `selected` once it
/// exists.
void add_squad(Ui& ui, std::size_t& selected);
void delete_squad(Ui& ui, std::size_t squad);

}  // namespace hitgrid::sandbox
