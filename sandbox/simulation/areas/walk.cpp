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

WalkerPlace on_order(const Walker& walker, Vec2 from, Vec2 goal, std::int64_t steps,
                     const WalkingGround& ground) {
  const WalkPath path = ground.path(from, goal);
  if (path == WalkPath{from, goal}) return head_for(from, goal, distance_walked(walker, steps));
  const auto at = place_along(path, distance_walked(walker, 1), static_cast<double>(steps));
  return at ? WalkerPlace{*at, goal} : WalkerPlace{path.back()};
}

Vec2 on_blocked_patrol(WalkPath path, double stride, std::int64_t step) {
  if (path.back() != path.front()) {
    const WalkPath back(path.rbegin(), path.rend());
    path.insert(path.end(), back.begin(), back.end());
  }
  const double lap = steps_along(path, stride);
  if (lap == 0) return path.front();
  return place_along(path, stride, std::fmod(static_cast<double>(step), lap)).value_or(path.front());
}

Vec2 on_patrol(const Walker& walker, std::int64_t step, const WalkingGround& ground) {
  std::vector<Vec2> round{walker.start};
  round.insert(round.end(), walker.patrol.begin(), walker.patrol.end());
  round.push_back(walker.start);
  WalkPath walked{walker.start};
  for (std::size_t end = 1; end < round.size(); ++end) {
    const WalkPath part = ground.path(walked.back(), round[end]);
    walked.insert(walked.end(), part.begin() + 1, part.end());
  }
  if (walked != round) return on_blocked_patrol(std::move(walked), distance_walked(walker, 1), step);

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

WalkerPlace Walk::place(const Walker& walker, std::int64_t step, const WalkingGround& ground) const {
  std::optional<WalkOrder> last = steered_;
  Vec2 from = last ? last->to : Vec2{};
  const auto place_at = [&](std::int64_t when) {
    return last ? on_order(walker, from, last->to, when - last->step, ground)
                : WalkerPlace{on_patrol(walker, when, ground)};
  };
  for (const WalkOrder& order : walker.orders) {
    if (order.step > step) break;
    if (steered_ && order.step < steered_->step) continue;
    from = order.jump ? order.to : place_at(order.step).at;
    last = order;
  }
  return place_at(step);
}

void Walk::steer(const Walker& walker, std::int64_t step, Vec2 direction, const WalkingGround& ground) {
  if (direction == Vec2{}) return;
  const Vec2 from = place(walker, step - 1, ground).at;
  const Vec2 to = from + direction * (distance_walked(walker, 1) / length(direction));
  const auto within_limit = [](double value) { return std::clamp(value, -max_coordinate, max_coordinate); };
  steered_ = WalkOrder{step, ground.step(from, {within_limit(to.x), within_limit(to.y)}), true};
}

void give_order(Walker& walker, WalkOrder order) {
  // Put down and sent off within one pause, it must do both.
  const auto same_step = std::ranges::find(walker.orders, order.step, &WalkOrder::step);
  if (!order.jump && same_step != walker.orders.end() && same_step->jump) ++order.step;
  std::erase_if(walker.orders, [&](const WalkOrder& other) { return other.step >= order.step; });
  walker.orders.push_back(order);
}

}  // namespace hitgrid::sandbox
