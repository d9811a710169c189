#pragma once

#include "io/text/interned_text.hpp"

namespace hitgrid::io {

/// What to show for an agent. They change no answer.
struct Labels {
  InternedText name{};
  InternedText team{};

  bool blank() const { return name.blank() && team.blank(); }

  friend bool operator==(const Labels&, const Labels&) = default;
};

}  // namespace hitgrid::io
