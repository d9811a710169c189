#pragma once

#include <hitgrid/areas/area_map.hpp>
#include <hitgrid/geometry/strided.hpp>

namespace hitgrid {

struct AreaEvent {
  enum class Kind : std::uint8_t { leave, enter };

  Slot slot = 0;
  AreaIndex area = no_area;
  Kind kind = Kind::enter;

  friend constexpr bool operator==(AreaEvent, AreaEvent) = default;
};

/// Turns the moves of agents on one map into enter and leave events.
///
/// Each call appends to `events`. An agent first leaves, from the innermost area outwards, and then enters,
/// from the outermost inwards. Only its positions count, not the path between them.
/// A bad value throws InputError and changes nothing.
class AreaTracker {
 public:
  /// An agent enters an area at its outline, but leaves only once it is more than `margin` outside, so that
  /// walking along a border does not flap.
  explicit AreaTracker(const AreaMap& map = {}, double margin = 0);
  AreaTracker(const AreaTracker&);
  AreaTracker(AreaTracker&&) noexcept;
  AreaTracker& operator=(const AreaTracker&);
  AreaTracker& operator=(AreaTracker&&) noexcept;
  ~AreaTracker();

  /// Adds or moves one agent.
  void move(Slot slot, Vec2 position, std::vector<AreaEvent>& events);
  /// A move that the margin does not apply to.
  void teleport(Slot slot, Vec2 position, std::vector<AreaEvent>& events);
  /// The same two with an elevation, to which the margin applies too.
  void move(Slot slot, Vec2 position, std::optional<double> elevation, std::vector<AreaEvent>& events);
  void teleport(Slot slot, Vec2 position, std::optional<double> elevation, std::vector<AreaEvent>& events);
  /// From the slot's next move on, its agent is in every area that its body touches: a disc, or with an
  /// elevation an upright cylinder. The margin counts from the body's edge. The body stays with the slot
  /// until it is set again, even past `remove`. The first body on a map makes it build a second index.
  void set_body(Slot slot, double radius, double height = 0);
  /// The agent leaves all its areas. Does nothing to an empty slot.
  void remove(Slot slot, std::vector<AreaEvent>& events);

  /// Moves all agents, read in place from the caller's own array: element i goes to slot i. Slots from
  /// `count` on are removed, and so are those where the optional `present` is 0. Events come by slot.
  void update(std::size_t count, Numbers x, Numbers y, std::vector<AreaEvent>& events,
              Strided<std::uint8_t> present = {});
  void update(std::size_t count, Numbers x, Numbers y, Numbers elevation, std::vector<AreaEvent>& events,
              Strided<std::uint8_t> present = {});
  void update(std::span<const Vec2> positions, std::vector<AreaEvent>& events);

  /// Swaps in an edited map. Agents stay in the areas whose ids remain, so their next moves raise only what
  /// the edit changed. Areas that are gone are forgotten without an event.
  void reload(const AreaMap& map);

  /// Replaces the contents of `found` with the agent's areas, the innermost first.
  void areas_of(Slot slot, std::vector<AreaIndex>& found) const;
  /// `no_area` outside all areas, and for an empty slot.
  AreaIndex innermost(Slot slot) const;
  /// How many agents are in an area.
  std::size_t population(AreaIndex area) const;
  /// Replaces the contents of `found` with them, by slot. Looks at every slot.
  void agents_in(AreaIndex area, std::vector<Slot>& found) const;

  const AreaMap& map() const;
  double margin() const;
  std::size_t memory_bytes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hitgrid
