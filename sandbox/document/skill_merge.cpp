#include "document/skill_merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/encounter/skill_editing.hpp"

namespace hitgrid::sandbox {
namespace {

// Calls `visit` with the name of each field, and that field of each skill.
template <class Visit, class... Skills>
void each_field(const Visit& visit, Skills&... skills) {
  visit("name", skills.name...);
  visit("shape", skills.fields.kind...);
  for (std::size_t index = 0; index < shape_sizes.size(); ++index) {
    visit(shape_sizes[index].name, skills.fields.sizes[index]...);
  }
  visit("range", skills.fields.range...);
  visit("mask", skills.fields.mask...);
  visit("require_mask", skills.fields.require_mask...);
  visit("exclude_mask", skills.fields.exclude_mask...);
  visit("limit", skills.fields.limit...);
  visit("target", skills.fields.target...);
  visit("stencil", skills.fields.stencil...);
  visit("points", skills.fields.points...);
  visit("above", skills.fields.above...);
  visit("below", skills.fields.below...);
  visit("sight", skills.fields.sight...);
  visit("bodies", skills.fields.bodies...);
  visit("extra_reach", skills.fields.extra_reach...);
  visit("facing_offset", skills.fields.facing_offset...);
  visit("forward_offset", skills.fields.forward_offset...);
  visit("speed", skills.fields.speed...);
  visit("lands_after", skills.fields.lands_after...);
}

std::optional<std::size_t> row_of(const SkillSheet& sheet, const std::string& name) {
  const auto found = sheet.table().positions.find(name);
  return found != sheet.table().positions.end() ? std::optional(found->second) : std::nullopt;
}

io::Skill merged(const io::Skill& base, const io::Skill& mine, io::Skill theirs, io::Notices& notices) {
  const auto merge = [&](std::string_view field, const auto& was, const auto& my, auto& their) {
    if (my == was) return;
    if (their != was && their != my) {
      notices.push_back(
          fmt::format("The file also changed the {} of {}; yours is kept.", field, in_quotes(mine.name)));
    }
    their = my;
  };
  each_field(merge, base, mine, theirs);
  return theirs;
}

// The user's other columns cannot be edited here, so they tell a renamed row from a new one.
std::optional<std::size_t> take_renamed(const SkillSheet& base, const SkillSheet& mine, std::size_t row,
                                        std::set<std::size_t>& gone) {
  const auto found = std::ranges::find_if(
      gone, [&](std::size_t old) { return base.other_columns(old) == mine.other_columns(row); });
  return found != gone.end() ? std::optional(gone.extract(found).value()) : std::nullopt;
}

// For a row that the file no longer has.
void copy_other_columns(const SkillSheet& from, std::size_t row, io::TableDocument& to, std::size_t to_row) {
  for (const auto& [name, value] : from.other_columns(row)) {
    const auto column = std::ranges::find(to.header(), name);
    if (column != to.header().end())
      to.set_text(to_row, {static_cast<int>(column - to.header().begin())}, value);
  }
}

}  // namespace

bool same_skill(const io::Skill& a, const io::Skill& b) {
  bool same = true;
  each_field([&](std::string_view, const auto& of_a, const auto& of_b) { same = same && of_a == of_b; }, a,
             b);
  return same;
}

io::TextFile merge_skills(const SkillSheet& base, const SkillSheet& mine, const SkillSheet& theirs,
                          io::Notices& notices) {
  std::set<std::size_t> gone;
  for (std::size_t row = 0; row < base.skills().size(); ++row) {
    if (!row_of(mine, base.skills()[row].name)) gone.insert(row);
  }
  io::TableDocument document = theirs.document();
  for (std::size_t row = 0; row < mine.skills().size(); ++row) {
    const io::Skill& skill = mine.skills()[row];
    std::optional<std::size_t> old = row_of(base, skill.name);
    if (!old) old = take_renamed(base, mine, row, gone);
    const io::Skill was = old ? base.skills()[*old] : io::Skill{};
    if (same_skill(was, skill)) continue;
    std::optional<std::size_t> their = row_of(theirs, was.name);
    if (!their) their = row_of(theirs, skill.name);
    if (their) {
      const io::Skill& now = theirs.skills()[*their];
      io::edit_skill(document, *their, now, merged(was, skill, now, notices));
      continue;
    }
    const std::size_t added = document.add_row();
    copy_other_columns(mine, row, document, added);
    io::edit_skill(document, added, {}, skill);
    if (old)
      notices.push_back(
          fmt::format("The file dropped {}, which you had changed; it is kept.", in_quotes(skill.name)));
  }
  std::set<std::size_t, std::greater<>> removed;
  for (const std::size_t old : gone) {
    const io::Skill& was = base.skills()[old];
    const std::optional<std::size_t> their = row_of(theirs, was.name);
    if (their && same_skill(was, theirs.skills()[*their])) {
      removed.insert(*their);
    } else if (their) {
      notices.push_back(
          fmt::format("The file changed {}, which you had deleted; it is kept.", in_quotes(was.name)));
    }
  }
  for (const std::size_t row : removed) document.remove_row(row);
  return document.file();
}

}  // namespace hitgrid::sandbox
