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
enum class Sight {
  centre,  ///< From where the shape stands, so a throw is a lob.
  caster,  ///< From the cast's own position.
  both,
  path,  ///< As `centre`, and a throw hits nothing unless its own way is clear.
  none,
};

/// In the order of `Sight`.
std::span<const std::string_view> sight_names();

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

  friend constexpr bool operator==(const Cast&, const Cast&) = default;
};

/// Where the cast's shape stands once aim and range are settled; nothing for a throw out of range.
std::optional<Pose> pose_of(const Cast& cast);

/// Both throw InputError for a value past the limits.
void validate(const Agent& agent);
void validate(const Cast& cast);

}  // namespace hitgrid
