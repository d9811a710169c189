#pragma once

#include "panels/kit/widgets.hpp"

namespace hitgrid::sandbox {

struct Heading {
  const char* name;
  float weight;  ///< Its share of the width.
  const char* help;
};

/// Starts a table with its row of headings. If it returns true, end it with ImGui::EndTable.
bool begin_table(const char* id, std::span<const Heading> headings);

}  // namespace hitgrid::sandbox
