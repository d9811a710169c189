#include "analysis/explain/reason_words.hpp"

#include <fmt/format.h>

#include "analysis/explain/border_words.hpp"

namespace hitgrid::sandbox {

namespace {

ReasonWords height_words(const Cast& cast, const Agent& agent) {
  const double gap = height_gap(cast, agent.elevation, agent.height);
  const double reach = gap > 0 ? cast.above : cast.below;
  const std::string brief =
      fmt::format("{} {} the cast", readable(reach + std::abs(gap)), gap > 0 ? "above" : "below");
  return {gap > 0 ? "the agent is too high" : "the agent is too low",
          fmt::format("its {} {}, which is {} out of reach", gap > 0 ? "feet are" : "head is", brief,
                      readable(std::abs(gap))),
          brief};
}

}  // namespace

std::string CastWalls::name_of(const WallHit& hit) const {
  const std::string& id = set->record_of(map, hit.wall).id;
  const std::string name = id.empty() ? "a wall" : "wall " + id;
  return hit.tile ? fmt::format("{} at tile ({}, {})", name, hit.tile->x, hit.tile->y) : name;
}

ReasonWords words_for(const Ruling& ruling, const Cast& cast, const Agent& agent, const CastWalls& walls) {
  switch (ruling.reason) {
    case Reason::none:
    case Reason::outside: break;
    case Reason::out_of_range:
      return {"the throw is out of range",
              fmt::format("the aim point is {} beyond the range of {}",
                          readable(distance(*cast.aim, cast.position) - *cast.range), *cast.range)};
    case Reason::not_target: return {"the agent is not the target", "it is not the target"};
    case Reason::caster: return {"the agent is the caster", "it is the caster"};
    case Reason::mask:
      return {"the mask leaves the agent out",
              fmt::format("its layers {:#x} share no bit with the mask {:#x}", agent.layers, cast.mask)};
    case Reason::require_mask:
      return {"the agent lacks a required layer",
              fmt::format("its layers {:#x} lack {:#x}, which the cast requires", agent.layers,
                          cast.require_mask & ~agent.layers)};
    case Reason::exclude_mask:
      return {"the agent is on an excluded layer",
              fmt::format("its layers {:#x} include {:#x}, which the cast excludes", agent.layers,
                          cast.exclude_mask & agent.layers)};
    case Reason::absent: return {"the agent is not there at that time", "it is not there at that time"};
    case Reason::too_high:
    case Reason::too_low: return height_words(cast, agent);
    case Reason::wall: {
      const std::string brief = "through " + walls.name_of(ruling.blocker);
      const std::string_view eye = cast.shape.kind == ShapeKind::shot     ? "the shot"
                                   : ruling.eye != cast.position          ? "where the throw lands"
                                   : landing_point(cast) != cast.position ? "the caster"
                                                                          : "the cast";
      return {"a wall is in the way", fmt::format("the line from {} goes {}", eye, brief), brief};
    }
    case Reason::path_blocked: {
      const std::string name = walls.name_of(ruling.blocker);
      if (cast.shape.kind == ShapeKind::shot)
        return {"a wall stops the shot", name + " stops the shot before it gets there", "through " + name};
      return {"a wall stops the throw", name + " stops the throw before it lands", "thrown through " + name};
    }
    case Reason::not_accepted:
      return {"the game's own filter spares the agent", "the game's own filter spares it"};
    case Reason::limit:
      return {"others fill the limit", fmt::format("others fill the limit of {}", cast.limit)};
  }
  return {};
}

}  // namespace hitgrid::sandbox
