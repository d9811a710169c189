#pragma once

#include <hitgrid/hits/agent_index.hpp>
#include <hitgrid/hits/detail/column.hpp>

namespace hitgrid::detail {

/// The agents by slot, exactly as they were given. A field that all leave at its default takes no memory.
class AgentStore {
 public:
  /// Checks every value before it changes any.
  void assign(const AgentArrays& agents, Executor* executor);
  /// The slot and the agent must be valid.
  void set(Slot slot, const Agent& agent);
  /// The slot must be in use.
  void remove(Slot slot);

  /// One more than the highest slot that may be in use.
  std::size_t slot_count() const { return positions_.size() / 2; }
  std::size_t size() const { return size_; }
  bool has(Slot slot) const { return slot < slot_count() && !std::isnan(position(slot).x); }

  Vec2 position(Slot slot) const {
    return {positions_[2 * std::size_t{slot}], positions_[2 * std::size_t{slot} + 1]};
  }
  double body(Slot slot) const { return has_bodies() ? body_[slot] : 0; }
  std::uint32_t layers(Slot slot) const { return layers_.empty() ? 1 : layers_[slot]; }
  double elevation(Slot slot) const { return elevation_.size() != 0 ? elevation_[slot] : 0; }
  double height(Slot slot) const { return height_.size() != 0 ? height_[slot] : 0; }
  Agent agent(Slot slot) const {
    return {position(slot), body(slot), layers(slot), elevation(slot), height(slot)};
  }

  /// Each slot's x, then its y.
  const Column& positions() const { return positions_; }
  const Column& bodies() const { return body_; }
  bool has_bodies() const { return max_body_ > 0; }
  /// A box around every position, and a size that no body exceeds. After single edits both may be too large.
  const Box& bounds() const { return bounds_; }
  double max_body() const { return max_body_; }
  /// Whether every agent is certain to pass this mask.
  bool all_pass(std::uint32_t mask) const {
    return (mask & shared_layers_) != 0 || (!any_without_layers_ && (used_layers_ & ~mask) == 0);
  }

  std::size_t memory_bytes() const;

 private:
  // What every world needs comes first, so that a small one touches few cache lines.
  Column positions_;  // Not a number in an empty slot.
  std::size_t size_ = 0;
  Box bounds_;
  double max_body_ = 0;
  std::uint32_t shared_layers_ = all_layers;
  std::uint32_t used_layers_ = 0;
  bool any_without_layers_ = false;
  bool only_positions_ = true;  // The columns below are empty.
  Column body_;
  Column elevation_;
  Column height_;
  std::vector<std::uint32_t> layers_;
};

}  // namespace hitgrid::detail
