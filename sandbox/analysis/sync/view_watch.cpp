#include "analysis/sync/view_watch.hpp"

#include <algorithm>

namespace hitgrid::sandbox {

void ViewWatch::update(const SyncSystem& sync, const Frame& frame, const View& view,
                       std::optional<Slot> agent) {
  if (!agent || !sync.position_of(frame, *agent)) {
    *this = {};
    return;
  }
  const bool afresh = !interest_ || interest_->view() != view || agent_ != *agent || frame.step < step_;
  if (afresh) {
    *this = {};
    interest_.emplace(view);
    agent_ = *agent;
  }
  step_ = frame.step;

  const Slot own_lane = sync.sample().lane_of(agent_);
  const std::span<const Vec2> positions = sync.network().server_positions();
  const std::vector<std::uint8_t> near = neighbours(sync, frame, own_lane);
  interest_->assign(positions.size(), {&positions[0].x, sizeof(Vec2)}, {&positions[0].y, sizeof(Vec2)},
                    near.data());
  interest_->tick();
  bounds_ = interest_->view_bounds(own_lane);

  std::vector<Slot> seen;
  interest_->in_view(own_lane, seen);
  for (Slot& other : seen) other = sync.sample().slots()[other];
  std::ranges::sort(seen);
  if (!afresh) note_changes(seen);
  seen_ = std::move(seen);
}

std::vector<std::uint8_t> ViewWatch::neighbours(const SyncSystem& sync, const Frame& frame, Slot own_lane) {
  const View& view = interest_->view();
  const std::span<const Vec2> positions = sync.network().server_positions();
  const Vec2 own = positions[own_lane];
  const Vec2 reach = view.kind == ViewKind::circle ? Vec2{view.radius, view.radius}
                                                   : Vec2{view.block.width, view.block.height} * 2;
  const Box around = Box{own - reach, own + reach}.grown(2 * (view.margin + tolerance));

  std::vector<std::pair<double, Slot>> by_distance;
  for (Slot lane = 0; lane < positions.size(); ++lane) {
    if (frame.exists_on(frame.map_of(agent_), sync.sample().slots()[lane]) &&
        around.contains(positions[lane]))
      by_distance.emplace_back(distance(positions[lane], own), lane);
  }
  cut_short_ = by_distance.size() > most_neighbours;
  if (cut_short_) {
    std::ranges::nth_element(by_distance, by_distance.begin() + most_neighbours);
    cut_short_ = view.kind == ViewKind::blocks ||
                 by_distance[most_neighbours].first <= view.radius + view.margin + tolerance;
    by_distance.resize(most_neighbours);
  }
  std::vector<std::uint8_t> near(positions.size());
  for (const auto& [gap, lane] : by_distance) near[lane] = 1;
  near[own_lane] = 1;
  return near;
}

void ViewWatch::note_changes(const std::vector<Slot>& seen) {
  std::vector<Slot> changed;
  std::ranges::set_symmetric_difference(seen_, seen, std::back_inserter(changed));
  for (const Slot other : changed) events_.push_back({step_, other, std::ranges::binary_search(seen, other)});
  while (!events_.empty() && events_.front().step <= step_ - trail_steps) events_.pop_front();
}

}  // namespace hitgrid::sandbox
