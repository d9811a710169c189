#pragma once

#include "io/encounter/skills.hpp"
#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// The fields of a row of the skill table, any of which may be blank. True if one was changed.
bool skill_fields(Ui& ui, io::Skill& skill);

}  // namespace hitgrid::sandbox
