#pragma once

#include <cstdint>
#include <hitgrid/geometry/height.hpp>
#include <hitgrid/geometry/hit_rule.hpp>
#include <optional>
#include <span>
#include <string_view>

namespace hitgrid {

class Stencil;

inline constexpr std::uint32_t all_layers = 0xFFFF'FFFF;

/// A disc that casts can hit, or with a height an upright cylinder.
struct Agent {
  Vec2 position{};
  double body = 0;  ///< The radius.
  std::uint32_t layers = 1;
  double elevation = 0;  ///< Of its feet.
  double height = 0;

  friend constexpr bool operator==(const Agent&, const Agent&) = default;
};

/// The line to an agent that walls must leave clear.
enum class Sight : std::uint8_t {
  centre,  ///< From where the shape stands, so a throw is a lob.
  caster,  ///< From the cast's own position.
  both,
  path,  ///< As `centre`, and a throw hits nothing unless its own way is clear.
  none,
};

/// How a game counts an agent's body.
enum class Bodies : std::uint8_t {
  full,   ///< The hit rule.
  none,   ///< Only its position counts.
  reach,  ///< Only its position counts, but the shape's radius or length is longer by the body.
};

/// Each in the order of its enum.
std::span<const std::string_view> sight_names();
std::span<const std::string_view> bodies_names();

inline constexpr std::uint32_t max_chain_links = 1024;

/// One use of a skill.
struct Cast {
  Shape shape{};
  Vec2 position{};
  double facing = 0;                 ///< Unused when there is an `aim`.
  std::optional<Vec2> aim{};         ///< A point to look at.
  std::optional<double> range{};     ///< With an `aim`: the cast lands there, or nowhere if that is farther.
  Slot caster = no_slot;             ///< Never hit.
  Slot target = no_slot;             ///< The only agent that a `target` shape can hit.
  std::uint32_t mask = all_layers;   ///< Only agents on one of these layers are hit.
  std::uint32_t limit = 0;           ///< Keep only this many, the nearest; 0 keeps all.
  const Stencil* stencil = nullptr;  ///< The cells of a `stencil` shape. Not owned.
  double elevation = 0;
  double above = unbounded;  ///< It hits only agents who come within this of its elevation, upwards
  double below = unbounded;  ///< and downwards.
  Sight sight = Sight::centre;
  Bodies bodies = Bodies::full;
  double extra_reach = 0;     ///< Added to that same radius or length, such as the caster's body.
  double facing_offset = 0;   ///< Added to the facing, once any aim is settled.
  double forward_offset = 0;  ///< Then moves the shape along its facing, but not the point of sight.
  double speed = 0;           ///< Of a `Shot` in flight, in units a second. An index gives a shot no time.
  std::uint32_t require_mask = 0;  ///< Only agents on all of these layers are hit,
  std::uint32_t exclude_mask = 0;  ///< and on none of these.

  friend constexpr bool operator==(const Cast&, const Cast&) = default;
};

/// Where the cast's shape stands once aim, range and offsets are settled; nothing for a throw out of range.
std::optional<Pose> pose_of(const Cast& cast);

/// Where it stands before the offsets: for a throw, the aim point.
constexpr Vec2 landing_point(const Cast& cast) { return cast.aim && cast.range ? *cast.aim : cast.position; }

/// Both throw InputError for a value past the limits.
void validate(const Agent& agent);
void validate(const Cast& cast);

}  // namespace hitgrid
