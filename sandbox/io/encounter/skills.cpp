#include <fmt/format.h>

#include <algorithm>

#include <utility>
#include "base/words.hpp"
#include "io/encounter/polygon_points.hpp"
#include "io/encounter/skills.hpp"

namespace hitgrid::io {
namespace {

constexpr auto other_shape_names = std::to_array<std::pair<std::string_view, ShapeKind>>({
    {"cone", ShapeKind::fan},
    {"sector", ShapeKind::fan},
    {"rectangle", ShapeKind::rect},
    {"disc", ShapeKind::circle},
    {"disk", ShapeKind::circle},
    {"annulus", ShapeKind::ring},
    {"donut", ShapeKind::ring},
});

std::size_t position_of(const ShapeSize& size) {
  return std::ranges::find(shape_sizes, size.value, &ShapeSize::value) - shape_sizes.begin();
}

template <class Value>
void fill(std::optional<Value>& field, const std::optional<Value>& other) {
  if (!field) field = other;
}

double read_opening(const TableReader& table, Column column, const Conventions& conventions) {
  const double degrees = conventions.opening_in(table.size(column));
  if (degrees > 360 && conventions.radians) {
    table.fail(column, fmt::format("{} is more than a full turn in radians", in_quotes(table.text(column))));
  }
  return degrees;
}

std::optional<std::uint32_t> read_mask(const TableReader& table, Column column) {
  if (table.blank(column)) return std::nullopt;
  return table.integer(column) == -1 ? all_layers : table.bits(column);
}

std::uint32_t read_limit(const TableReader& table, Column column) {
  const std::int64_t limit = table.integer(column);
  if (limit < 0)
    table.fail(column, fmt::format("limit is {}, but must be 1 or more; 0 or blank keeps all", limit));
  return static_cast<std::uint32_t>(std::min<std::int64_t>(limit, max_count));
}

void check_chain_limit(std::uint32_t limit) {
  if (limit == 0 || limit > max_chain_links)
    throw InputError("a chain needs a limit of 1 to 1,024, which is the most agents that it hits");
}

/// The message of any InputError that `action` throws.
template <class Action>
std::string fault_of(const Action& action) {
  try {
    action();
    return {};
  } catch (const InputError& error) {
    return error.what();
  }
}

/// Checks the sizes that are stated. A blank radius may yet be as large as any inner one.
void check_stated_sizes(const SkillFields& fields) {
  if (fields.kind == ShapeKind::chain && fields.limit) check_chain_limit(*fields.limit);
  Shape shape{.kind = *fields.kind, .radius = max_coordinate};
  for (std::size_t index = 0; index < shape_sizes.size(); ++index) {
    if (fields.sizes[index]) shape.*shape_sizes[index].value = *fields.sizes[index];
  }
  if (info_of(shape.kind).has_points) {
    if (fields.points.empty()) return;
    shape.points = parse_points(fields.points);
  }
  validate(shape);
}

}  // namespace

ShapeKind parse_shape(std::string_view name) {
  if (const auto kind = shape_named(name)) return *kind;
  const std::string key = name_key(name);
  if (const auto kind = shape_named(key)) return *kind;
  for (const auto& [other, kind] : other_shape_names) {
    if (key == other) return kind;
  }
  std::vector<std::string_view> known;
  for (const ShapeInfo& info : shapes()) known.push_back(info.name);
  throw InputError(fmt::format("unknown shape {}; the shapes are {}", in_quotes(name), listed(known)));
}

Sight parse_sight(std::string_view name) {
  return name_key(name) == "center" ? Sight::centre : static_cast<Sight>(choice_among(name, sight_names()));
}

TileLine parse_tile_line(std::string_view name) {
  return name_key(name) == "centers" ? TileLine::centres
                                     : static_cast<TileLine>(choice_among(name, tile_line_names()));
}

SkillFields SkillFields::of(const Cast& cast) {
  SkillFields fields{.kind = cast.shape.kind, .range = cast.range};
  for (const ShapeSize& size : info_of(cast.shape.kind).sizes) {
    const double value = cast.shape.*size.value;
    if (size.required || value != 0) fields.sizes[position_of(size)] = value;
  }
  if (info_of(cast.shape.kind).has_points) fields.points = points_text(cast.shape.points);
  if (cast.mask != all_layers) fields.mask = cast.mask;
  if (cast.require_mask != 0) fields.require_mask = cast.require_mask;
  if (cast.exclude_mask != 0) fields.exclude_mask = cast.exclude_mask;
  if (cast.limit != 0) fields.limit = cast.limit;
  if (cast.above != unbounded) fields.above = cast.above;
  if (cast.below != unbounded) fields.below = cast.below;
  if (cast.sight != Sight::centre) fields.sight = sight_names()[static_cast<std::size_t>(cast.sight)];
  if (cast.bodies != Bodies::full) fields.bodies = cast.bodies;
  if (cast.extra_reach != 0) fields.extra_reach = ExtraReach{cast.extra_reach};
  if (cast.facing_offset != 0) fields.facing_offset = cast.facing_offset;
  if (cast.forward_offset != 0) fields.forward_offset = cast.forward_offset;
  if (cast.speed != 0) fields.speed = cast.speed;
  return fields;
}

void SkillFields::fill_from(const SkillFields& skill) {
  fill(kind, skill.kind);
  for (std::size_t index = 0; index < sizes.size(); ++index) fill(sizes[index], skill.sizes[index]);
  fill(range, skill.range);
  fill(mask, skill.mask);
  fill(require_mask, skill.require_mask);
  fill(exclude_mask, skill.exclude_mask);
  fill(limit, skill.limit);
  fill(target, skill.target);
  fill(lands_after, skill.lands_after);
  if (stencil.empty()) stencil = skill.stencil;
  if (points.empty()) points = skill.points;
  fill(above, skill.above);
  fill(below, skill.below);
  if (sight.empty()) sight = skill.sight;
  fill(bodies, skill.bodies);
  fill(extra_reach, skill.extra_reach);
  fill(facing_offset, skill.facing_offset);
  fill(forward_offset, skill.forward_offset);
  fill(speed, skill.speed);
}

void SkillFields::fill_from(const Conventions& game) {
  if (!bodies) bodies = game.bodies;
  if (!extra_reach) extra_reach = game.extra_reach;
}

Cast SkillFields::to_cast() const {
  if (!kind) throw InputError("the shape is blank; a cast needs a shape, or a skill that has one");
  Cast cast{.shape = {*kind}, .range = range, .mask = mask.value_or(all_layers), .limit = limit.value_or(0)};
  cast.require_mask = require_mask.value_or(0);
  cast.exclude_mask = exclude_mask.value_or(0);
  cast.above = above.value_or(unbounded);
  cast.below = below.value_or(unbounded);
  cast.bodies = bodies.value_or(Bodies::full);
  cast.extra_reach = extra_reach.value_or(ExtraReach()).fixed;
  cast.facing_offset = facing_offset.value_or(0);
  cast.forward_offset = forward_offset.value_or(0);
  if (kind == ShapeKind::shot) cast.speed = speed.value_or(0);
  if (kind == ShapeKind::chain) check_chain_limit(cast.limit);
  if (!sight.empty() && std::ranges::count(sight_names(), name_key(sight)) > 0)
    cast.sight = parse_sight(sight);
  const ShapeInfo& info = info_of(*kind);
  for (const ShapeSize& size : info.sizes) {
    const std::optional<double>& value = sizes[position_of(size)];
    if (!value && size.required)
      throw InputError(fmt::format("a {} needs a value for {}", info.name, size.name));
    cast.shape.*size.value = value.value_or(0);
  }
  if (info.has_points) {
    if (points.empty()) throw InputError(fmt::format("a {} needs a value for points", info.name));
    cast.shape.points = parse_points(points);
  }
  validate(cast.shape);
  return cast;
}

std::vector<std::string_view> SkillColumns::names() {
  std::vector<std::string_view> names{"range",         "mask",           "limit",        "target",
                                      "stencil",       "above",          "below",        "extra_reach",
                                      "facing_offset", "forward_offset", "require_mask", "exclude_mask"};
  for (const ShapeSize& size : shape_sizes) names.push_back(size.name);
  return names;
}

SkillColumns::SkillColumns(const TableReader& table)
    : shape_(table.column("shape")),
      range_(table.column("range")),
      mask_(table.column("mask")),
      require_mask_(table.column("require_mask")),
      exclude_mask_(table.column("exclude_mask")),
      limit_(table.column("limit")),
      target_(table.column("target")),
      stencil_(table.column("stencil")),
      points_(table.column("points")),

      above_(table.column("above")),
      below_(table.column("below")),
      sight_(table.column("sight")),
      bodies_(table.column("bodies")),
      extra_reach_(table.column("extra_reach")),
      facing_offset_(table.column("facing_offset")),
      forward_offset_(table.column("forward_offset")),
      speed_(table.column("speed")) {
  for (std::size_t index = 0; index < sizes_.size(); ++index)
    sizes_[index] = table.column(shape_sizes[index].name);
}

SkillFields SkillColumns::read(const TableReader& table, const Conventions& conventions, Notices& notices) {
  SkillFields fields;
  if (!table.blank(shape_))
    fields.kind = table.at_column(shape_, [&] { return parse_shape(table.text(shape_)); });
  for (std::size_t index = 0; index < sizes_.size(); ++index) {
    const Column column = sizes_[index];
    if (table.blank(column)) continue;
    const bool opening = shape_sizes[index].is_angle();
    fields.sizes[index] = opening ? read_opening(table, column, conventions) : table.size(column);
  }
  if (!table.blank(range_)) fields.range = table.size(range_);
  fields.mask = read_mask(table, mask_);
  fields.require_mask = read_mask(table, require_mask_);
  fields.exclude_mask = read_mask(table, exclude_mask_);
  if (!table.blank(limit_)) fields.limit = read_limit(table, limit_);
  if (!table.blank(target_)) fields.target = table.id(target_);
  if (!table.blank(stencil_)) fields.stencil = trimmed(table.text(stencil_));
  if (!table.blank(points_)) fields.points = table.number_list(points_);
  if (!table.blank(above_)) fields.above = table.size(above_);
  if (!table.blank(below_)) fields.below = table.size(below_);
  if (!table.blank(sight_)) fields.sight = trimmed(table.text(sight_));
  read_rule(table, conventions, fields, notices);
  return fields;
}

void SkillColumns::read_rule(const TableReader& table, const Conventions& conventions, SkillFields& fields,
                             Notices& notices) {
  if (bodies_ && !table.blank(bodies_)) {
    const std::span<const std::string_view> names = bodies_names();
    if (const auto found = std::ranges::find(names, name_key(table.text(bodies_))); found != names.end()) {
      fields.bodies = static_cast<Bodies>(found - names.begin());
    } else if (!std::exchange(warned_of_bodies_, true)) {
      notices.push_back(fmt::format("{}: {} counts as blank; the rules for bodies are {}",
                                    to_text(table.place(bodies_)), in_quotes(table.text(bodies_)),
                                    listed(names)));
    }
  }
  if (extra_reach_ && !table.blank(extra_reach_)) {
    const std::string_view text = table.text(extra_reach_);
    // A number is read in the style of its file.
    fields.extra_reach = std::ranges::any_of(text, is_digit)
                             ? ExtraReach{table.size(extra_reach_)}
                             : table.at_column(extra_reach_, [&] { return parse_extra_reach(text); });
  }
  if (facing_offset_ && !table.blank(facing_offset_))
    fields.facing_offset = conventions.turn_in(table.number(facing_offset_));
  if (forward_offset_ && !table.blank(forward_offset_))
    fields.forward_offset = table.coordinate(forward_offset_);
}

std::optional<double> SkillColumns::read_speed(const TableReader& table) const {
  if (table.blank(speed_)) return std::nullopt;
  if (table.number(speed_) <= 0)
    table.fail(speed_,
               fmt::format("speed is {}, but must be above 0; leave it blank for a shot that takes no time",
                           trimmed(table.text(speed_))));
  return table.size(speed_);
}

const Skill& SkillTable::named(std::string_view name) const {
  if (const auto found = positions.find(name); found != positions.end()) return skills[found->second];
  std::vector<std::string_view> known;
  known.reserve(skills.size());
  for (const Skill& skill : skills) known.push_back(skill.name);
  // A long list is cut short, so the likely name goes first.
  const auto likely =
      std::ranges::find_if(known, [&](std::string_view other) { return looks_like(name, other); });
  if (likely != known.end()) std::rotate(known.begin(), likely, likely + 1);
  throw InputError(fmt::format("unknown skill {}; {} has {}", in_quotes(name), to_text(Place{path}),
                               known.empty() ? "none" : listed(known)));
}

TableLayout skill_layout() {
  return {{"skill", "shape"}, SkillColumns::names(), SkillColumns::occasional_names()};
}

SkillTable read_skills(const TextFile& file, const Conventions& conventions, Notices& notices) {
  TableReader table(file, skill_layout(), conventions, notices);
  const Column name = table.column("skill");
  const Column lands_after = table.column("lands_after");
  SkillColumns columns(table);
  SkillTable result{file.path};
  while (table.next()) {
    if (table.blank(name)) table.fail(name, "a skill needs a name");
    Skill skill{std::string(trimmed(table.text(name))), columns.read(table, conventions, notices),
                table.line()};
    skill.speed_fault = fault_of([&] { skill.fields.speed = columns.read_speed(table); });
    if (skill.fields.kind == ShapeKind::shot && !skill.speed_fault.empty())
      throw InputError(skill.speed_fault);
    if (!table.blank(lands_after))
      skill.wind_up_fault = fault_of([&] { skill.fields.lands_after = table.size(lands_after); });
    if (skill.fields.kind) table.at_column({}, [&] { check_stated_sizes(skill.fields); });
    const auto [entry, added] = result.positions.try_emplace(skill.name, result.skills.size());
    if (!added) {
      table.fail(name, fmt::format("duplicate skill {}, first on line {}", in_quotes(skill.name),
                                   result.skills[entry->second].line));
    }
    result.skills.push_back(std::move(skill));
  }
  return result;
}

}  // namespace hitgrid::io
