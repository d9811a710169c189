#pragma once

#include <cstdint>
#include <hitgrid/hits/agent_index.hpp>
#include <memory>
#include <span>
#include <vector>

namespace hitgrid {

struct EffectEvent {
  enum class Kind : std::uint8_t { leave, enter };

  std::uint32_t effect = 0;
  Slot slot = 0;
  Kind kind = Kind::enter;

  friend constexpr bool operator==(EffectEvent, EffectEvent) = default;
};

/// Enter and leave events for casts that last, such as auras and pools of fire. An agent is inside while the
/// cast would hit it. Changes take effect together at the next `update`.
/// A bad value throws InputError and changes nothing.
class EffectTracker {
 public:
  EffectTracker();
  EffectTracker(EffectTracker&&) noexcept;
  EffectTracker& operator=(EffectTracker&&) noexcept;
  ~EffectTracker();

  /// Adds, moves or changes an effect. You number them from 0, like slots. It copies a polygon's points and a
  /// stencil.
  void set(std::uint32_t effect, const Cast& cast);
  /// All who are inside leave, even if the number is set again before the update.
  void remove(std::uint32_t effect);
  /// The agent leaves all effects. Needed only if a newcomer may have its slot by the next update.
  void remove_agent(Slot slot);

  /// Appends what has changed, by effect: who left, and then who entered, each by slot. `accept` and
  /// `rewinds` go by the effect's number.
  void update(const AgentIndex& agents, std::vector<EffectEvent>& events, const QueryOptions& options = {},
              Executor* executor = nullptr);

  /// Who was inside at the last update, by slot. Valid until the next.
  std::span<const Slot> inside(std::uint32_t effect) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hitgrid
