#include "simulation/history.hpp"

#include <algorithm>
#include <utility>

namespace hitgrid::sandbox {

Systems clone(const Systems& systems) {
  Systems copies;
  for (const auto& system : systems) copies.push_back(system->clone());
  return copies;
}

History::History(std::int64_t step, const LiveInput& input) : last_step_(step), inputs_{input} {}

const LiveInput& History::input_at(std::int64_t step) const {
  const auto newest = static_cast<std::int64_t>(inputs_.size()) - 1;
  return inputs_[std::clamp<std::int64_t>(newest - (last_step_ - step), 0, newest)];
}

void History::record(std::int64_t step, const LiveInput& input) {
  inputs_.insert(inputs_.end(), std::min(step - last_step_, kept_steps), input);
  inputs_.back() = input;
  last_step_ = step;
  while (std::cmp_greater(inputs_.size(), 2 * kept_steps)) inputs_.pop_front();
}

void History::offer(std::int64_t step, const Systems& systems, bool outdated) {
  const Keyframe* before = keyframe_for(step);
  if (before != nullptr && (outdated || !before->outdated) && step - before->step < spacing_) return;
  std::size_t bytes = 0;
  for (const auto& system : systems) bytes += system->memory_bytes();
  if (bytes > memory_limit / 2) return;

  // One older than the first step stays, to play that step from.
  while (keyframes_.size() > 1 && std::next(keyframes_.begin())->first <= first_step()) {
    keyframes_.erase(keyframes_.begin());
  }
  while (memory_bytes() + bytes > memory_limit) {
    spacing_ = std::min(2 * spacing_, kept_steps);
    bool keep = keyframes_.size() > 1;
    std::erase_if(keyframes_, [&](const auto&) { return !std::exchange(keep, !keep); });
  }
  keyframes_[step] = {step, clone(systems), bytes, outdated};
}

const History::Keyframe* History::keyframe_for(std::int64_t step) const {
  const auto after = keyframes_.upper_bound(step);
  return after == keyframes_.begin() ? nullptr : &std::prev(after)->second;
}

void History::outdate_keyframes() {
  for (auto& [step, keyframe] : keyframes_) keyframe.outdated = true;
}

const History::Keyframe* History::start_for(std::int64_t step, std::int64_t warm_up_start) {
  std::erase_if(keyframes_,
                [&](const auto& entry) { return entry.second.outdated && entry.first >= warm_up_start; });
  const Keyframe* keyframe = keyframe_for(step);
  return keyframe != nullptr && step - keyframe->step <= 2 * kept_steps ? keyframe : nullptr;
}

std::size_t History::memory_bytes() const {
  std::size_t bytes = inputs_.size() * sizeof(LiveInput);
  for (const auto& [step, keyframe] : keyframes_) bytes += keyframe.bytes;
  return bytes;
}

}  // namespace hitgrid::sandbox
