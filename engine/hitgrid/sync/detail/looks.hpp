#pragma once

#include <cstdint>

namespace hitgrid::detail {

/// What an observer sees of an agent.
struct Looks {
  double body = 0;
  std::uint32_t layers = 1;

  friend constexpr bool operator==(Looks, Looks) = default;
};

/// An agent passes if it is on one of `any`, and of `checked` on just those `wanted`.
struct LayerTest {
  std::uint32_t any;
  std::uint32_t checked;
  std::uint32_t wanted;

  static constexpr LayerTest of(std::uint32_t mask, std::uint32_t required, std::uint32_t excluded) {
    return {(required & excluded) != 0 ? 0 : mask, required | excluded, required};
  }

  constexpr bool passes(std::uint32_t layers) const {
    return (layers & any) != 0 && (layers & checked) == wanted;
  }
};

}  // namespace hitgrid::detail
