#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/shot.hpp>
#include <hitgrid/walls/detail/sight.hpp>
#include <tuple>

namespace hitgrid {
namespace {

// How far a point goes along a unit vector until it is within `reach` of a target at `offset`, if at most
// `run`. It first gets there half a chord before it passes the target.
std::optional<double> first_within(Vec2 offset, Vec2 direction, double run, double reach) {
  if (length(offset) <= reach) return 0;
  const double ahead = dot(direction, offset);
  const double aside = std::abs(cross(direction, offset));
  if (ahead <= 0 || aside > reach) return std::nullopt;
  const double way = std::max(ahead - std::sqrt((reach - aside) * (reach + aside)), 0.0);
  return way <= run ? std::optional(way) : std::nullopt;
}

double touching_distance(const Cast& cast, const Agent& agent) {
  return cast.shape.radius + (cast.bodies == Bodies::none ? 0 : agent.body) + tolerance;
}

bool still_stands(const Walls& walls, const WallHit& hit) {
  const Wall* wall = walls.find(hit.wall);
  return wall != nullptr && !wall->open && (!hit.tile || wall->tiles.solid(*hit.tile));
}

}  // namespace

Vec2 Touch::point(double shot_radius) const {
  const double apart = hitgrid::distance(centre, agent.position);
  return apart <= shot_radius ? agent.position : centre + (agent.position - centre) * (shot_radius / apart);
}

void sort_touches(std::span<Touch> touches, const Strided<std::uint64_t>& tie_keys) {
  std::ranges::sort(touches, {}, [&](const Touch& touch) {
    return std::tuple(touch.distance, tie_keys ? tie_keys[touch.slot] : 0, touch.slot);
  });
}

Flight::Flight(const Cast& cast, const Walls* walls)
    : cast_(cast), walls_(cast.sight == Sight::none ? nullptr : walls) {
  validate(cast);
  if (cast.shape.kind != ShapeKind::shot) throw InputError("only a cast of the shape shot can fly");
  const std::optional<Pose> pose = pose_of(cast);
  if (!pose) return;
  start_ = pose->origin;
  forward_ = direction_of(pose->facing);
  starts_ = true;
  length_ = cast.shape.length;
  if (walls_ == nullptr) return;
  stopped_by_ =
      detail::first_hit(detail::WallSet::of(*walls_), {landing_point(cast), start_}, {cast.elevation});
  if (stopped_by_) {
    starts_ = false;
    length_ = 0;
  } else {
    // From before the offset, or a shot that it puts right on a thin wall would fly on.
    look_ahead(-std::max(cast.forward_offset, 0.0));
  }
}

void Flight::look_ahead(double distance) {
  if (walls_ == nullptr || !starts_) return;
  if (stopped_by_ && !still_stands(*walls_, *stopped_by_)) {
    stopped_by_.reset();
    length_ = cast_.shape.length;
  }
  const detail::Edge way{centre_at(distance), centre_at(length_)};
  if (const auto hit = detail::first_hit(detail::WallSet::of(*walls_), way, {cast_.elevation})) {
    stopped_by_ = hit;
    length_ = std::clamp(dot(hit->point - start_, forward_), 0.0, length_);
  }
}

std::optional<Touch> Flight::touch(Slot slot, const Agent& agent) const {
  if (!starts_) return std::nullopt;
  const auto way = first_within(agent.position - start_, forward_, length_, touching_distance(cast_, agent));
  if (!way) return std::nullopt;
  return Touch{slot, cast_.speed > 0 ? *way / cast_.speed : 0, *way, centre_at(*way), agent};
}

std::optional<Touch> Flight::touch(Slot slot, const Agent& before, double begin, const Agent& after,
                                   double end) const {
  const double first = std::max(begin, 0.0);
  const double last = std::min(end, duration());
  if (!starts_ || first > last) return std::nullopt;
  const auto touch_at = [&](double time) {
    const double share = end > begin ? (time - begin) / (end - begin) : 0;
    Touch touch{slot, time, time * cast_.speed, centre_at(time * cast_.speed), before};
    touch.agent.position = before.position + (after.position - before.position) * share;
    touch.agent.elevation = before.elevation + (after.elevation - before.elevation) * share;
    return touch;
  };
  // As the agent sees it, the shot still flies in a straight line.
  const Touch from = touch_at(first);
  const Touch to = touch_at(last);
  const Vec2 offset = from.agent.position - from.centre;
  const Vec2 closing = offset - (to.agent.position - to.centre);
  const double run = hitgrid::length(closing);
  const auto way =
      first_within(offset, run > 0 ? closing * (1 / run) : Vec2{}, run, touching_distance(cast_, before));
  if (!way) return std::nullopt;
  return *way == 0 ? from : touch_at(first + (last - first) * (*way / run));
}

Ruling Flight::ruling(const Touch& touch) const {
  const Ruling filtered = filter_ruling(cast_, touch.slot, touch.agent);
  if (!filtered.hit() || walls_ == nullptr) return filtered;
  const auto blocker = detail::first_hit(detail::WallSet::of(*walls_), {touch.centre, touch.agent.position},
                                         {cast_.elevation});
  return blocker ? Ruling{Reason::wall, touch.centre, *blocker} : Ruling{};
}

AgentMoves::AgentMoves(const AgentArrays& before, const AgentIndex& now, double seconds)
    : before_(before), now_(now), seconds_(seconds) {
  check_positive("the tick's length", seconds);
  check_count("the number of agents", before.count);
  if (before.count > 0 && (!before.x || !before.y)) throw InputError("the agents need both x and y");
  for (Slot slot = 0; slot < before.count; ++slot) {
    const std::optional<Agent> agent = now.find(slot);
    if (const std::optional<Agent> old = agent ? this->before(slot, *agent) : std::nullopt) {
      validate(*old);
      longest_step_ = std::max(longest_step_, distance(old->position, agent->position));
    }
  }
}

std::optional<Agent> AgentMoves::before(Slot slot, Agent now) const {
  if (slot >= before_.count || (before_.present && before_.present[slot] == 0)) return std::nullopt;
  now.position = {before_.x[slot], before_.y[slot]};
  if (before_.elevation) now.elevation = before_.elevation[slot];
  return now;
}

Shot::Shot(const Cast& cast, const Walls* walls) : flight_(cast, walls), done_(!flight_.starts()) {
  check_positive("speed", cast.speed);
}

void Shot::advance(const AgentMoves& moves, std::vector<Touch>& hits, const QueryOptions& options) {
  if (done_) return;
  const Cast& cast = flight_.cast();
  flight_.look_ahead(flown_);
  const double end = time_ + moves.seconds_;
  const double reached = std::min(end * cast.speed, flight_.length());
  // Whoever it touches in this tick ends the tick at most one step from its way.
  const double reach = cast.shape.radius + moves.longest_step_;
  moves.now_.near_line(centre(), flight_.centre_at(reached), reach, nearby_);

  std::vector<Touch> touches;
  for (const Slot slot : nearby_) {
    if (std::ranges::binary_search(touched_, slot)) continue;
    const Agent now = *moves.now_.find(slot);
    const std::optional<Agent> before = moves.before(slot, now);
    const auto touch = flight_.touch(slot, before.value_or(now), before ? time_ : end, now, end);
    if (touch) touches.push_back(*touch);
  }
  sort_touches(touches, options.tie_keys);

  time_ = end;
  flown_ = reached;
  done_ = reached == flight_.length();
  for (const Touch& touch : touches) {
    touched_.insert(std::ranges::upper_bound(touched_, touch.slot), touch.slot);
    if (!flight_.ruling(touch).hit() || (options.accept && !options.accept(0, touch.slot))) continue;
    hits.push_back(touch);
    if (++hit_count_ != cast.limit) continue;
    flown_ = touch.distance;
    done_ = true;
    break;
  }
}

}  // namespace hitgrid
