#include "io/encounter/skill_editing.hpp"

namespace hitgrid::io {

void edit_skill(TableDocument& document, std::size_t row, const Skill& before, const Skill& after) {
  const auto edit_text = [&](std::string_view name, std::string_view from, std::string_view to) {
    if (from != to) document.set_text(row, document.ensure_column(name), to);
  };
  const auto edit_number = [&](std::string_view name, std::optional<double> from, std::optional<double> to) {
    if (from == to) return;
    const Column column = document.ensure_column(name);
    if (to) {
      document.set_number(row, column, name == "angle" ? document.conventions().opening_out(*to) : *to);
    } else {
      document.set_text(row, column, "");
    }
  };
  const auto shape_of = [](const SkillFields& fields) {
    return fields.kind ? info_of(*fields.kind).name : "";
  };
  const auto target_of = [](const SkillFields& fields) {
    return fields.target ? to_text(*fields.target) : "";
  };

  const auto bodies_of = [](const SkillFields& fields) {
    return fields.bodies ? bodies_names()[static_cast<std::size_t>(*fields.bodies)] : "";
  };
  const auto turn_of = [&](const SkillFields& fields) {
    return fields.facing_offset ? std::optional(document.conventions().turn_out(*fields.facing_offset))
                                : std::nullopt;
  };

  const SkillFields& old = before.fields;
  const SkillFields& now = after.fields;
  edit_text("skill", before.name, after.name);
  edit_text("shape", shape_of(old), shape_of(now));
  for (std::size_t index = 0; index < shape_sizes.size(); ++index) {
    edit_number(shape_sizes[index].name, old.sizes[index], now.sizes[index]);
  }
  edit_number("range", old.range, now.range);
  edit_number("mask", old.mask, now.mask);
  edit_number("require_mask", old.require_mask, now.require_mask);
  edit_number("exclude_mask", old.exclude_mask, now.exclude_mask);
  edit_number("limit", old.limit, now.limit);
  edit_text("target", target_of(old), target_of(now));
  edit_text("stencil", old.stencil, now.stencil);
  edit_text("points", old.points, now.points);
  edit_number("above", old.above, now.above);
  edit_number("below", old.below, now.below);
  edit_text("sight", old.sight, now.sight);
  edit_text("bodies", bodies_of(old), bodies_of(now));
  if (old.extra_reach != now.extra_reach) {
    const Column column = document.ensure_column("extra_reach");
    if (now.extra_reach && !now.extra_reach->caster) {
      document.set_number(row, column, now.extra_reach->fixed);
    } else {
      document.set_text(row, column, now.extra_reach ? "caster" : "");
    }
  }
  edit_number("facing_offset", turn_of(old), turn_of(now));
  edit_number("forward_offset", old.forward_offset, now.forward_offset);
  edit_number("speed", old.speed, now.speed);
  edit_number("lands_after", old.lands_after, now.lands_after);
}

}  // namespace hitgrid::io
