#pragma once

#include "document/movement_setup.hpp"

/// Edits of a squad's plan.
namespace hitgrid::sandbox {

/// The index of the order in force.
std::size_t order_at(const SquadPlan& plan, std::int64_t step);

/// The order to change so that the squad does something else from this step on. It starts as the one in
/// force, and takes the place of all later ones.
SquadOrder& new_order(SquadPlan& plan, std::int64_t step);

/// Has the squad stand, at all times, as it has been told by this step.
void forget_orders(SquadPlan& plan, std::int64_t step);

void resize_squad(SquadPlan& plan, std::uint32_t size);

/// The same squad in another pattern. `custom` without offsets gets a ring of six around the leader.
Formation in_pattern(Formation formation, Pattern pattern);

/// A custom formation like this one, but with one of its `count` slots, numbered from 0, put on a point.
Formation with_slot_at(const Formation& formation, const Pose& pose, std::size_t count, std::size_t slot,
                       Vec2 point);

}  // namespace hitgrid::sandbox
