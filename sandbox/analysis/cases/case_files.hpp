#pragma once

#include "document/scene.hpp"

/// A case, as `case_of` gives it, in the three forms that keep it as a regression test.
namespace hitgrid::sandbox {

/// With the hits expected, for `hitgrid replay`.
std::string case_as_scene(const Scene& single);

std::string case_as_googletest(const Scene& single, std::string_view name);

struct CaseTable {
  std::string suffix;  ///< "-agents.csv"
  std::string text;
};
/// The casts, the agents, the right hits and any stencil, for `hitgrid hits` and `hitgrid audit`.
std::vector<CaseTable> case_as_tables(const Scene& single);

}  // namespace hitgrid::sandbox
