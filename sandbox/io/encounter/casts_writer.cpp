#include <algorithm>
#include <functional>
#include <variant>

#include "io/encounter/casts.hpp"
#include "io/encounter/polygon_points.hpp"
#include "io/tables/table_header.hpp"
#include "io/tables/table_writer.hpp"

namespace hitgrid::io {
namespace {

using Field = std::variant<std::monostate, double, Id, std::string_view, std::span<const Vec2>>;

struct CastColumn {
  std::string_view name;
  std::function<Field(const CastRecord&)> field;
};

Field when(bool stated, Field value) { return stated ? value : Field(); }

Field size_field(const Shape& shape, const ShapeSize& size, const Conventions& conventions) {
  const ShapeSize* own = info_of(shape.kind).find_size(size.value);
  const double value = shape.*size.value;
  return when(own != nullptr && (own->required || value != 0),
              size.is_angle() ? conventions.opening_out(value) : value);
}

std::vector<CastColumn> cast_columns(const Conventions& conventions, bool timed) {
  using Record = const CastRecord&;
  const double ticks = conventions.ticks_a_second;
  std::vector<CastColumn> columns{
      {"id", [](Record r) { return r.id; }},
      {"time", [=](Record r) { return when(timed, r.time * ticks); }},
      {"skill", [](Record r) { return when(!r.skill.empty(), std::string_view(r.skill)); }},
      {"shape", [](Record r) { return info_of(r.cast.shape.kind).name; }},
      {"x", [](Record r) { return r.cast.position.x; }},
      {"y", [](Record r) { return r.cast.position.y; }},
      {"facing", [&](Record r) { return when(!r.cast.aim, conventions.facing_out(r.cast.facing)); }},
      {"aim_x", [](Record r) { return r.cast.aim ? r.cast.aim->x : Field(); }},
      {"aim_y", [](Record r) { return r.cast.aim ? r.cast.aim->y : Field(); }},
      {"range", [](Record r) { return r.cast.range ? *r.cast.range : Field(); }},
      {"target", [](Record r) { return r.target_id ? *r.target_id : Field(); }},
      {"stencil", [](Record r) { return when(!r.stencil_name.empty(), std::string_view(r.stencil_name)); }},
      {"points", [](Record r) { return when(info_of(r.cast.shape.kind).has_points, r.cast.shape.points); }},
      {"caster", [](Record r) { return r.caster_id ? *r.caster_id : Field(); }},
      {"mask", [](Record r) { return when(r.cast.mask != all_layers, Id{r.cast.mask}); }},
      {"require_mask", [](Record r) { return when(r.cast.require_mask != 0, Id{r.cast.require_mask}); }},
      {"exclude_mask", [](Record r) { return when(r.cast.exclude_mask != 0, Id{r.cast.exclude_mask}); }},
      {"limit", [](Record r) { return when(r.cast.limit != 0, Id{r.cast.limit}); }},
      {"elevation", [](Record r) { return when(r.cast.elevation != 0, r.cast.elevation); }},
      {"above", [](Record r) { return when(r.cast.above != unbounded, r.cast.above); }},
      {"below", [](Record r) { return when(r.cast.below != unbounded, r.cast.below); }},
      {"sight",
       [](Record r) {
         return when(r.cast.sight != Sight::centre, sight_names()[static_cast<std::size_t>(r.cast.sight)]);
       }},
      {"bodies",
       [&](Record r) {
         return when(r.cast.bodies != Bodies::full || conventions.bodies != Bodies::full,
                     bodies_names()[static_cast<std::size_t>(r.cast.bodies)]);
       }},
      {"extra_reach",
       [&](Record r) {
         return r.caster_reach ? std::string_view("caster")
                               : when(r.cast.extra_reach != 0 || conventions.extra_reach != ExtraReach(),
                                      r.cast.extra_reach);
       }},
      {"facing_offset",
       [&](Record r) { return when(r.cast.facing_offset != 0, conventions.turn_out(r.cast.facing_offset)); }},
      {"forward_offset", [](Record r) { return when(r.cast.forward_offset != 0, r.cast.forward_offset); }},
      {"speed", [](Record r) { return when(r.cast.speed != 0, r.cast.speed); }},
      {"rewind", [=](Record r) { return timed && r.timing.rewind ? *r.timing.rewind * ticks : Field(); }},
      {"lands_after",
       [=](Record r) { return when(timed && r.timing.lands_after != 0, r.timing.lands_after * ticks); }},
      {"map", [](Record r) { return when(!r.map.blank(), std::string_view(r.map.text())); }},
  };
  auto place = std::ranges::find(columns, "target", &CastColumn::name);
  for (const ShapeSize& size : shape_sizes) {
    const auto field = [&conventions, size](Record r) { return size_field(r.cast.shape, size, conventions); };
    place = columns.insert(place, {size.name, field}) + 1;
  }
  return columns;
}

struct FieldWriter {
  TableWriter& table;

  void operator()(std::monostate /*blank*/) const { table.blank(); }
  void operator()(double value) const { table.number(value); }
  void operator()(Id value) const { table.id(value); }
  void operator()(std::string_view value) const { table.text(value); }
  void operator()(std::span<const Vec2> points) const { table.text(points_text(points)); }
};

}  // namespace

std::string write_casts(std::span<const CastRecord> casts, const Conventions& conventions, bool timed) {
  std::vector<CastColumn> columns = cast_columns(conventions, timed);
  const CastRecord plain;  // Its columns are always written, so that even a table of no casts reads back.
  std::erase_if(columns, [&](const CastColumn& column) {
    const auto states = [&](const CastRecord& record) { return column.field(record).index() != 0; };
    return !states(plain) && std::ranges::none_of(casts, states);
  });
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const CastColumn& column : columns) names.push_back(their_column(column.name, conventions));
  TableWriter table(std::move(names));
  for (const CastRecord& record : casts) {
    for (const CastColumn& column : columns) std::visit(FieldWriter{table}, column.field(record));
  }
  return table.finish();
}

}  // namespace hitgrid::io
