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
  }
  return {};
}

}  // namespace hitgrid::sandbox
