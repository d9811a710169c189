#pragma once

#include "io/encounter/skills.hpp"
#include "io/tables/table_document.hpp"

namespace hitgrid::io {

/// Writes into a row of a table of skills only what differs between `before` and `after`, and adds any column
/// that this needs. Row i of the document is skill i of `read_skills`; for a new row, `before` is empty.
void edit_skill(TableDocument& document, std::size_t row, const Skill& before, const Skill& after);

}  // namespace hitgrid::io
