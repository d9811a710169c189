#pragma once

#include "document/skill_sheet.hpp"

namespace hitgrid::sandbox {

/// In name and in every field.
bool same_skill(const io::Skill& a, const io::Skill& b);

/// Their file, with what `mine` changed since `base` changed in it too, field by field. Where both changed
/// one field mine stands, and a skill that one side removed stays if the other changed it; notices say so.
io::TextFile merge_skills(const SkillSheet& base, const SkillSheet& mine, const SkillSheet& theirs,
                          io::Notices& notices);

}  // namespace hitgrid::sandbox
