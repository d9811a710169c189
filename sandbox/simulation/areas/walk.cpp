#include "simulation/areas/walk.hpp"

#include <algorithm>

#include "document/scene.hpp"

namespace hitgrid::sandbox {
namespace {

double distance_walked(const Walker& walker, std::int64_t steps) {
  return walker.speed * static_cast<double>(steps) / steps_per_second;
}

WalkerPlace head_for(Vec2 from, Vec2 goal, double reach) {
  const double left = distance(from, goal);
  if (reach >= left) return {goal};
  return {from + (goal - from) * (reach / left), goal};
}

Vec2 on_patrol(const Walker& walker, std::int64_t step) {
  std::vector<Vec2> round{walker.start};
  round.insert(round.end(), walker.patrol.begin(), walker.patrol.end());
  round.push_back(walker.start);
  double lap = 0;
  for (std::size_t end = 1; end < round.size(); ++end) lap += distance(round[end - 1], round[end]);
  double reach = lap > 0 ? std::fmod(distance_walked(walker, step), lap) : 0;
  for (std::size_t end = 1; end < round.size(); ++end) {
    const WalkerPlace place = head_for(round[end - 1], round[end], reach);
    if (place.goal) return place.at;
    reach -= distance(round[end - 1], round[end]);
  }
  return walker.start;
}

}  // namespace

WalkerPlace Walk::place(const Walker& walker, std::int64_t step) const {
  std::optional<WalkOrder> last = steered_;
  Vec2 from = last ? last->to : Vec2{};
  const auto place_at = [&](std::int64_t when) {
    return last ? head_for(from, last->to, distance_walked(walker, when - last->step))
                : WalkerPlace{on_patrol(walker, when)};
  };
  for (const WalkOrder& order : walker.orders) {
    if (order.step > step) break;
    if (steered_ && order.step < steered_->step) continue;
    from = order.jump ? order.to : place_at(order.step).at;
    last = order;
  }
  return place_at(step);
}

void Walk::steer(const Walker& walker, std::int64_t step, Vec2 direction) {
  if (direction == Vec2{}) return;
  const Vec2 to = place(walker, step - 1).at + direction * (distance_walked(walker, 1) / length(direction));
  const auto within_limit = [](double value) { return std::clamp(value, -max_coordinate, max_coordinate); };
  steered_ = WalkOrder{step, {within_limit(to.x), within_limit(to.y)}, true};
}

void give_order(Walker& walker, WalkOrder order) {
  // Put down and sent off within one pause, it must do both.
  const auto same_step = std::ranges::find(walker.orders, order.step, &WalkOrder::step);
  if (!order.jump && same_step != walker.orders.end() && same_step->jump) ++order.step;
  std::erase_if(walker.orders, [&](const WalkOrder& other) { return other.step >= order.step; });
  walker.orders.push_back(order);
}

}  // namespace hitgrid::sandbox
