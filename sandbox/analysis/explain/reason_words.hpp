#pragma once

#include <hitgrid/hits/reason.hpp>
#include <string>

namespace hitgrid::sandbox {

struct ReasonWords {
  std::string_view general;  ///< For many cases at once: "the mask leaves the agent out"
  std::string particular;    ///< "its layers 0x2 share no bit with the mask 0x1"
};

/// The words for each reason of the engine. Empty for `none` and `outside`, which the border's words explain.
ReasonWords words_for(const Ruling& ruling, const Cast& cast, const Agent& agent);

}  // namespace hitgrid::sandbox
