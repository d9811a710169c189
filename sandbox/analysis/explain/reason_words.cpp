#include "analysis/explain/reason_words.hpp"

#include <fmt/format.h>

#include "analysis/explain/border_words.hpp"

namespace hitgrid::sandbox {

ReasonWords words_for(const Ruling& ruling, const Cast& cast, const Agent& agent) {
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
    case Reason::too_high:
      return {"the agent is too high",
              fmt::format("its feet are {} above the cast's reach",
                          readable(height_gap(cast, agent.elevation, agent.height)))};
    case Reason::too_low:
      return {"the agent is too low",
              fmt::format("its head is {} below the cast's reach",
                          readable(-height_gap(cast, agent.elevation, agent.height)))};
    case Reason::wall: return {"a wall is in the way", "a wall is in the way"};
    case Reason::path_blocked: return {"a wall stops the throw", "a wall stops the throw before it lands"};
    case Reason::not_accepted:
      return {"the game's own filter spares the agent", "the game's own filter spares it"};
    case Reason::limit:
      return {"others fill the limit", fmt::format("others fill the limit of {}", cast.limit)};
  }
  return {};
}

}  // namespace hitgrid::sandbox
