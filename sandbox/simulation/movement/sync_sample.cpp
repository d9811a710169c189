#include "simulation/movement/sync_sample.hpp"

#include <algorithm>

#include "document/scene.hpp"

namespace hitgrid::sandbox {
namespace {

/// The square around `focus` that holds about `wanted` of the `crowd`.
Box ground_for(const Frame& frame, Vec2 focus, std::size_t wanted, std::size_t crowd) {
  constexpr std::size_t polled_inside = 500;  // Enough to be right within a few percent.
  const std::size_t stride = std::max<std::size_t>(1, wanted / polled_inside);
  std::vector<double> reaches;
  reaches.reserve(crowd / stride + 1);
  std::size_t seen = 0;
  for (Slot slot = 0; slot < frame.agents.size(); ++slot) {
    if (frame.present[slot] == 0 || seen++ % stride != 0) continue;
    const Vec2 offset = frame.agents[slot].position - focus;
    reaches.push_back(std::max(std::abs(offset.x), std::abs(offset.y)));
  }
  const auto last =
      reaches.begin() + static_cast<std::ptrdiff_t>(std::min(wanted / stride, reaches.size() - 1));
  std::nth_element(reaches.begin(), last, reaches.end());
  return Box{focus, focus}.grown(*last);
}

}  // namespace

void SyncSample::update(const Frame& frame, Vec2 focus, std::size_t limit) {
  crowd_ = frame.present.size() - static_cast<std::size_t>(std::ranges::count(frame.present, 0));
  if (crowd_ <= limit) {
    ground_.reset();
  } else if (!ground_ || frame.step % steps_per_second == 0) {
    ground_ = ground_for(frame, focus, limit, crowd_);
  }
  const auto belongs = [&](Slot slot) {
    return frame.exists(slot) && (!ground_ || ground_->contains(frame.agents[slot].position));
  };

  std::vector<Slot> emptied;
  std::erase_if(members_, [&](const Member& member) {
    if (belongs(member.slot)) return false;
    slots_[member.lane] = no_slot;
    present_[member.lane] = 0;
    emptied.push_back(member.lane);
    return true;
  });

  // No square can thin out a crowd that stands on one spot.
  const std::size_t most = limit + limit / 4;
  const std::size_t stayed = members_.size();
  std::size_t next = 0;
  for (Slot slot = 0; slot < frame.agents.size() && members_.size() < most; ++slot) {
    if (next < stayed && members_[next].slot == slot) {
      ++next;
    } else if (belongs(slot)) {
      members_.push_back({slot, take_lane(slot)});
    }
  }
  if (members_.size() > stayed) {
    const std::span<const Member> all = members_;
    std::vector<Member> merged(all.size());
    std::ranges::merge(all.first(stayed), all.subspan(stayed), merged.begin(), {}, &Member::slot,
                       &Member::slot);
    members_ = std::move(merged);
  }
  free_lanes_.insert(free_lanes_.end(), emptied.begin(), emptied.end());
}

Slot SyncSample::take_lane(Slot slot) {
  if (free_lanes_.empty()) {
    free_lanes_.push_back(static_cast<Slot>(slots_.size()));
    slots_.emplace_back();
    present_.emplace_back();
  }
  const Slot lane = free_lanes_.back();
  free_lanes_.pop_back();
  slots_[lane] = slot;
  present_[lane] = 1;
  return lane;
}

Slot SyncSample::lane_of(Slot slot) const {
  const auto found = std::ranges::lower_bound(members_, slot, {}, &Member::slot);
  return found != members_.end() && found->slot == slot ? found->lane : no_slot;
}

}  // namespace hitgrid::sandbox
