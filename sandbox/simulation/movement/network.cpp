#include "simulation/movement/network.hpp"

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

#include "simulation/movement/belief.hpp"

namespace hitgrid::sandbox {
namespace {

/// A latency of a whole number of steps must not slip a step by rounding.
constexpr double time_tolerance = 1e-9;

}  // namespace

void Network::step(double time, std::span<const Vec2> truth, const SyncPolicy& policy,
                   const NetworkConditions& conditions, std::span<const std::uint8_t> present) {
  validate(policy);
  validate(conditions);
  check_count("the number of agents", truth.size());
  for (const Vec2 position : truth) check_point("the position", position);
  const auto count = static_cast<Slot>(truth.size());
  forget_absent(count, present);

  for (Slot slot = 0; slot < count; ++slot) {
    if (!present.empty() && present[slot] == 0) continue;
    Link& link = links_[slot];
    const bool known = link.sender.started();
    if (!link.sender.sample(policy, time, truth[slot])) continue;
    if (known) {
      to_server_.push_back({slot, time + conditions.latency, link.sender.last_sent()});
    } else {
      link.at_server = link.shown = link.sender.last_sent();
    }
  }

  deliver(time, conditions);
  server_positions_.resize(count);
  for (Slot slot = 0; slot < count; ++slot)
    server_positions_[slot] = believed_position(links_[slot].at_server, time);
  play(time - 2 * conditions.latency - conditions.interpolation, conditions.interpolation);
}

std::size_t Network::memory_bytes() const {
  return links_.size() * (sizeof(Link) + 2 * sizeof(Vec2)) +
         (to_server_.size() + to_observer_.size() + unplayed_.size()) * sizeof(Packet);
}

void Network::forget_absent(std::size_t count, std::span<const std::uint8_t> present) {
  bool any_left = count < links_.size();
  links_.resize(count);
  for (std::size_t slot = 0; slot < present.size(); ++slot) {
    if (present[slot] != 0 || !links_[slot].sender.started()) continue;
    links_[slot] = {};
    any_left = true;
  }
  if (!any_left) return;
  for (std::deque<Packet>* queue : {&to_server_, &to_observer_, &unplayed_}) {
    std::erase_if(*queue, [&](const Packet& packet) {
      return packet.slot >= count || !links_[packet.slot].sender.started();
    });
  }
}

void Network::deliver(double time, const NetworkConditions& conditions) {
  for (; !to_server_.empty(); to_server_.pop_front()) {
    const Packet& packet = to_server_.front();
    const double arrival = stall_end(conditions, packet.arrival);
    if (arrival > time + time_tolerance) break;
    links_[packet.slot].at_server = packet.update;
    to_observer_.push_back({packet.slot, arrival + conditions.latency, packet.update});
  }
  for (; !to_observer_.empty() && to_observer_.front().arrival <= time + time_tolerance;
       to_observer_.pop_front()) {
    unplayed_.push_back(to_observer_.front());
  }
}

void Network::play(double shown_time, double interpolation) {
  for (; !unplayed_.empty() && unplayed_.front().update.time <= shown_time + time_tolerance;
       unplayed_.pop_front()) {
    links_[unplayed_.front().slot].shown = unplayed_.front().update;
  }
  observed_positions_.resize(links_.size());
  for (std::size_t slot = 0; slot < links_.size(); ++slot) {
    const PositionUpdate& shown = links_[slot].shown;
    observed_positions_[slot] = believed_position(shown, std::max(shown_time, shown.time));
  }
  // Newest first, so that each agent ends up on its way to its oldest unplayed update.
  for (std::size_t index = unplayed_.size(); index-- > 0;) {
    const PositionUpdate& next = unplayed_[index].update;
    const PositionUpdate& shown = links_[unplayed_[index].slot].shown;
    // The glide cannot begin before the observer has the update, or it would start with a jump.
    const double start = std::max(shown.time, next.time - interpolation);
    const double share = shown_time > start ? (shown_time - start) / (next.time - start) : 0;
    const Vec2 from = believed_position(shown, start);
    observed_positions_[unplayed_[index].slot] = from + (next.position - from) * share;
  }
}

}  // namespace hitgrid::sandbox
