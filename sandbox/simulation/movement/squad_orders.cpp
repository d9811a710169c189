#include "simulation/movement/squad_orders.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

namespace hitgrid::sandbox {
namespace {

/// A slider changes in every step. Orders this close together become one, which no eye can tell.
constexpr std::int64_t merged_steps = 6;

double hundredths(double value) { return std::round(value * 100) / 100 + 0.0; }

}  // namespace

std::size_t order_at(const SquadPlan& plan, std::int64_t step) {
  const auto after =
      std::ranges::upper_bound(plan.orders.begin() + 1, plan.orders.end(), step, {}, &SquadOrder::step);
  return static_cast<std::size_t>(after - plan.orders.begin()) - 1;
}

SquadOrder& new_order(SquadPlan& plan, std::int64_t step) {
  plan.orders.resize(order_at(plan, step) + 1);
  SquadOrder& last = plan.orders.back();
  if (plan.orders.size() > 1 && step - last.step < merged_steps) return last;
  last.step = std::min(last.step, step);
  return plan.orders.emplace_back(SquadOrder{step, last.at, last.facing, last.formation, {}});
}

void forget_orders(SquadPlan& plan, std::int64_t step) {
  const std::size_t current = order_at(plan, step);
  SquadOrder only = plan.orders[current];
  only.step = 0;
  for (std::size_t index = 0; index < current; ++index) {
    const std::vector<std::uint32_t>& leavers = plan.orders[index].leavers;
    only.leavers.insert(only.leavers.end(), leavers.begin(), leavers.end());
  }
  plan.orders = {only};
}

void resize_squad(SquadPlan& plan, std::uint32_t size) {
  plan.size = size;
  for (SquadOrder& order : plan.orders)
    std::erase_if(order.leavers, [size](std::uint32_t member) { return member >= size; });
}

Formation in_pattern(Formation formation, Pattern pattern) {
  formation.pattern = pattern;
  if (pattern == Pattern::custom && formation.offsets.empty())
    formation.offsets = {{0, 0},    {0.75, -1.25}, {-0.75, -1.25}, {1.5, 0},
                         {-1.5, 0}, {0.75, 1.25},  {-0.75, 1.25}};
  return formation;
}

Formation with_slot_at(const Formation& formation, const Pose& pose, std::size_t count, std::size_t slot,
                       Vec2 point) {
  Formation custom{Pattern::custom, formation.spacing, {}};
  // Facing along +x at a spacing of 1, y is left and -x is back.
  for (const Vec2 place : slot_positions({formation.pattern, 1, formation.offsets}, {}, count))
    custom.offsets.push_back({place.y, 0 - place.x});
  const Vec2 forward = direction_of(pose.facing);
  const Vec2 offset = (point - pose.origin) * (1 / formation.spacing);
  custom.offsets.at(slot) = {hundredths(cross(forward, offset)), hundredths(-dot(forward, offset))};
  return custom;
}

}  // namespace hitgrid::sandbox
