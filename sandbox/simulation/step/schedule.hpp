#pragma once

#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// The steps of one use of a scheduled cast.
struct UseSteps {
  std::int64_t begins = 0;
  std::int64_t lands = 0;
  std::int64_t last = 0;  ///< In which it can hit. For a shot in flight, if nothing stops it.
};

/// The uses that reach into those steps, in order; of more than `most`, the latest. The cast must have a
/// schedule.
std::vector<UseSteps> uses_between(const SceneCast& cast, std::int64_t first, std::int64_t last,
                                   std::int64_t most);

bool is_fight(const Scene& scene);
/// Whole seconds that hold each cast's first use and its repeat.
double fight_seconds(const Scene& scene);

}  // namespace hitgrid::sandbox
