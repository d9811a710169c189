#include "panels/stencils/skill_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "editing/skill_casts.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/layer_fields.hpp"
#include "panels/stencils/studio_state.hpp"

namespace hitgrid::sandbox {
namespace {

// A number that may be cleared. The table's own reader refuses one that breaks a rule.
template <class Number>
bool blankable_field(Ui& ui, const char* label, std::optional<Number>& value, const char* if_blank) {
  std::string words = value ? exact_text(*value) : "";
  if (!text_field(label, words, if_blank)) return false;
  if (words.find_first_not_of(' ') == std::string::npos) {
    value.reset();
    return true;
  }
  char* end = nullptr;
  const double number = std::strtod(words.c_str(), &end);
  const bool whole = number >= 0 && number <= all_layers && number == std::floor(number);
  if (*end != '\0' || !std::isfinite(number) || (std::is_integral_v<Number> && !whole)) {
    ui.complain(fmt::format("{}: {} is not a {}.", label, in_quotes(words),
                            std::is_integral_v<Number> ? "whole number of 32 bits" : "number"));
    return false;
  }
  value = static_cast<Number>(number);
  return true;
}

bool size_fields(Ui& ui, io::SkillFields& fields) {
  bool changed = false;
  for (const ShapeSize& size : info_of(*fields.kind).sizes) {
    const auto place = std::ranges::find(shape_sizes, size.value, &ShapeSize::value);
    changed |=
        blankable_field(ui, capitalised(size.name).c_str(), fields.sizes.at(place - shape_sizes.begin()),
                        size.required ? "left to its casts" : "0");
  }
  return changed;
}

bool stencil_field(const Ui& ui, std::string& stencil) {
  if (!begin_choice("Stencil", stencil)) return false;
  const std::string before = stencil;
  int row = 0;
  for (const std::string& name : ui.scene().stencils.names()) {
    if (list_row(row++, name, name == before)) stencil = name;
  }
  ImGui::EndCombo();
  return stencil != before;
}

bool skill_rule_fields(Ui& ui, io::SkillFields& fields) {
  std::vector<std::string> rules{bodies_names().begin(), bodies_names().end()};
  rules.emplace_back("as the game");
  std::size_t rule = fields.bodies ? static_cast<std::size_t>(*fields.bodies) : rules.size() - 1;
  bool changed = choice_field("Bodies", rule, rules);
  if (changed)
    fields.bodies = rule + 1 < rules.size() ? std::optional(static_cast<Bodies>(rule)) : std::nullopt;
  bool of_caster = fields.extra_reach && fields.extra_reach->caster;
  std::optional<double> fixed =
      fields.extra_reach && !of_caster ? std::optional(fields.extra_reach->fixed) : std::nullopt;
  const bool typed = !of_caster && blankable_field(ui, "Extra reach", fixed, "as the game");
  if (check_field("Reach from the caster's body", of_caster) || typed) {
    fields.extra_reach =
        of_caster || fixed ? std::optional(io::ExtraReach{of_caster ? 0 : *fixed, of_caster}) : std::nullopt;
    changed = true;
  }
  changed |= blankable_field(ui, "Turned by", fields.facing_offset, "0");
  changed |= blankable_field(ui, "Moved ahead", fields.forward_offset, "0");
  if (fields.kind == ShapeKind::shot)
    changed |= blankable_field(ui, "Shot speed", fields.speed, "takes no time");
  return blankable_field(ui, "Wind-up (s)", fields.lands_after, "0") || changed;
}

}  // namespace

bool skill_fields(Ui& ui, io::Skill& skill) {
  io::SkillFields& fields = skill.fields;
  bool changed = text_field("Name", skill.name);
  std::vector<std::string> kinds;
  for (const ShapeInfo& info : shapes()) kinds.emplace_back(info.name);
  std::size_t kind = fields.kind ? static_cast<std::size_t>(*fields.kind) : kinds.size();
  if (choice_field("Shape", kind, kinds)) {
    fields = with_shape(ui.scene(), fields, static_cast<ShapeKind>(kind));
    changed = true;
  }
  if (fields.kind) changed |= size_fields(ui, fields);
  if (fields.kind == ShapeKind::polygon) changed |= text_field("Points", fields.points, "left to its casts");
  if (fields.kind == ShapeKind::stencil) changed |= stencil_field(ui, fields.stencil);
  changed |= blankable_field(ui, "Range", fields.range, "not thrown");
  changed |= blankable_field(ui, "Limit", fields.limit, "all that it hits");
  changed |= blankable_field(ui, "Mask", fields.mask, "all layers");
  std::uint32_t mask = fields.mask.value_or(all_layers);
  if (layer_checkboxes(ui, "Mask", mask)) {
    fields.mask = mask != all_layers ? std::optional(mask) : std::nullopt;
    changed = true;
  }
  changed |= blankable_field(ui, "Requires", fields.require_mask, "no layer");
  changed |= blankable_field(ui, "Excludes", fields.exclude_mask, "no layer");
  return skill_rule_fields(ui, fields) || changed;
}

}  // namespace hitgrid::sandbox
