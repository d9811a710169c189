#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/words.hpp"
#include "io/encounter/casts.hpp"
#include "io/stencils/stencil_file.hpp"
#include "io/tables/json_table.hpp"

namespace hitgrid::io {
namespace {

class CastReader {
 public:
  CastReader(TableReader& table, const CastContext& context, const Conventions& conventions, Notices& notices)
      : table_(table), context_(context), conventions_(conventions), notices_(notices) {}

  std::vector<CastRecord> read_all() {
    if (!table_.column("shape") && !skill_) {
      table_.fail({}, "the header has no column shape or skill; name yours with --columns shape=NAME");
    }
    std::vector<CastRecord> casts;
    // Blank rows count as well, and a record is large.
    casts.reserve(std::min<std::size_t>(table_.expect_rows("casts"), 1 << 18));
    while (table_.next()) casts.push_back(read_row());
    return casts;
  }

  CastRecord read_row() {
    CastRecord record{
        .id = table_.id(id_), .skill = std::string(trimmed(table_.text(skill_))), .line = table_.line()};
    SkillFields fields = fields_.read(table_, conventions_, notices_);
    const Skill* skill = record.skill.empty() ? nullptr : find_skill(record.skill, fields);
    drop_placeholder(fields.target);
    if (skill != nullptr) fields.fill_from(skill->fields);
    fields.fill_from(conventions_);
    record.caster_reach = fields.extra_reach.value_or(ExtraReach()).caster;
    if (fields.kind == ShapeKind::shot) read_speed(fields, skill);
    drop_placeholder(fields.target);
    try {
      record.cast = fields.to_cast();
    } catch (const InputError& error) {
      if (skill == nullptr) table_.fail({}, error.what());
      table_.fail({}, fmt::format("{}; its skill is {} ({})", error.what(), in_quotes(skill->name),
                                  to_text(Place{context_.skills->path, skill->line})));
    }
    record.cast.position = table_.point(x_, y_);
    read_direction(record.cast);
    if (elevation_ && (context_.sight || needs_heights(record.cast)) && !table_.blank(elevation_))
      record.cast.elevation = table_.coordinate(elevation_);
    if (context_.sight)
      record.cast.sight = fields.sight.empty() ? *context_.sight : read_sight(fields.sight, skill);
    if (context_.timed) read_timing(record, skill);
    record.map = table_.map(map_);
    if (!table_.blank(caster_)) record.caster_id = table_.id(caster_);
    drop_placeholder(record.caster_id);

    if (fields.kind == ShapeKind::target) {
      if (!fields.target) table_.fail({}, "the shape target needs an agent's id in the column target");
      record.target_id = fields.target;
    }
    if (fields.kind == ShapeKind::stencil) {
      if (fields.stencil.empty()) table_.fail({}, "the shape stencil needs a name in the column stencil");
      record.stencil = table_.at_column({}, [&] { return find_stencil(fields.stencil, context_.stencils); });
      record.stencil_name = std::move(fields.stencil);
      record.cast.stencil = record.stencil.get();
    }
    return record;
  }

 private:
  void drop_placeholder(std::optional<Id>& id) const {
    if (id && is_placeholder(*id) && !(context_.has_agent && context_.has_agent(*id))) id.reset();
  }

  /// Null without a table of skills, which a cast that states its own shape can do without.
  const Skill* find_skill(const std::string& name, const SkillFields& stated) {
    if (context_.skills != nullptr)
      return table_.at_column(skill_, [&] { return &context_.skills->named(name); });
    if (!stated.kind) {
      table_.fail(skill_,
                  fmt::format("unknown skill {}; name the table of skills with --skills", in_quotes(name)));
    }
    if (!std::exchange(warned_of_skills_, true)) {
      notices_.push_back(to_text(table_.place(skill_)) +
                         ": without --skills, a cast's skill is only a label");
    }
    return nullptr;
  }

  void read_speed(SkillFields& fields, const Skill* skill) const {
    if (const std::optional<double> own = fields_.read_speed(table_)) {
      fields.speed = own;
    } else if (skill != nullptr && !skill->speed_fault.empty()) {
      throw InputError(skill->speed_fault);
    }
  }

  /// A skill's wind-up is in seconds, and a cast's own in the unit of its log.
  void read_timing(CastRecord& record, const Skill* skill) const {
    record.time = table_.time(time_);
    if (!table_.blank(rewind_)) record.timing.rewind = table_.duration(rewind_);
    if (!table_.blank(lands_after_)) {
      record.timing.lands_after = table_.duration(lands_after_);
    } else if (skill != nullptr) {
      if (!skill->wind_up_fault.empty()) throw InputError(skill->wind_up_fault);
      record.timing.lands_after = skill->fields.lands_after.value_or(0);
    }
  }

  Sight read_sight(std::string_view name, const Skill* skill) const {
    const Column own = table_.column("sight");
    if (!table_.blank(own)) return table_.at_column(own, [&] { return parse_sight(name); });
    return at_place({context_.skills->path, skill->line, "sight"}, [&] { return parse_sight(name); });
  }

  void read_direction(Cast& cast) const {
    const bool faces = !table_.blank(facing_);
    if (table_.blank(aim_x_) && table_.blank(aim_y_)) {
      cast.facing = conventions_.facing_in(faces ? table_.number(facing_) : 0);
      return;
    }
    if (faces) table_.fail({}, "the cast has both a facing and an aim point; leave one of them blank");
    if (table_.blank(aim_x_) || table_.blank(aim_y_)) {
      table_.fail({}, fmt::format("an aim point needs both aim_x and {}",
                                  conventions_.plane == Plane::xz ? "aim_z" : "aim_y"));
    }
    cast.aim = table_.point(aim_x_, aim_y_);
    if (cast.aim == cast.position && conventions_.zero != Axis::x) {  // Facing 0 is theirs, not the engine's.
      cast.aim.reset();
      cast.facing = conventions_.facing_in(0);
    }
  }

  TableReader& table_;
  const CastContext& context_;
  const Conventions& conventions_;
  Notices& notices_;
  SkillColumns fields_{table_};
  Column id_ = table_.column("id");
  Column x_ = table_.column("x");
  Column y_ = table_.column("y");
  Column time_ = table_.column("time");
  Column skill_ = table_.column("skill");
  Column facing_ = table_.column("facing");
  Column aim_x_ = table_.column("aim_x");
  Column aim_y_ = table_.column("aim_y");
  Column caster_ = table_.column("caster");
  Column rewind_ = table_.column("rewind");
  Column lands_after_ = table_.column("lands_after");
  Column map_ = table_.column("map");
  Column elevation_ = table_.column("elevation");
  bool warned_of_skills_ = false;
};

}  // namespace

TableLayout cast_layout(bool timed) {
  TableLayout layout{{"id", "x", "y"}, SkillColumns::names(), SkillColumns::occasional_names()};
  layout.optional.insert(layout.optional.end(),
                         {"shape", "skill", "facing", "aim_x", "aim_y", "caster", "map"});
  layout.occasional.emplace_back("elevation");
  if (timed) layout.required.emplace_back("time");
  if (timed) layout.occasional.emplace_back("rewind");
  return layout;
}

std::function<CastRecord()> cast_row_reader(TableReader& table, const CastContext& context,
                                            const Conventions& conventions, Notices& notices) {
  return [reader = CastReader(table, context, conventions, notices)]() mutable { return reader.read_row(); };
}

bool needs_heights(const Cast& cast) {
  return cast.above != unbounded || cast.below != unbounded || cast.shape.kind == ShapeKind::sphere;
}

std::shared_ptr<const Stencil> find_stencil(std::string_view name, const StencilLibrary* library) {
  if (library != nullptr && (library->has(name) || !preset_stencils().has(name))) return library->named(name);
  if (preset_stencils().has(name)) return preset_stencils().named(name);
  std::vector<std::string_view> presets;
  for (const NamedStencil& preset : preset_stencils().entries) presets.push_back(preset.name);
  throw InputError(fmt::format("unknown stencil {}; name its file with --stencils, or use the preset {}",
                               in_quotes(name), listed(presets, "or")));
}

std::vector<CastRecord> read_casts(const TextFile& file, const CastContext& context,
                                   const Conventions& conventions, Notices& notices) {
  check_json_row_count(file, "casts");
  TableReader table(file, cast_layout(context.timed), conventions, notices);
  std::vector<CastRecord> casts = CastReader(table, context, conventions, notices).read_all();
  if (!std::ranges::is_sorted(casts, {}, &CastRecord::id)) {
    std::ranges::sort(casts, {}, [](const CastRecord& cast) { return std::pair(cast.id, cast.line); });
  }
  const auto twin = std::ranges::adjacent_find(casts, {}, &CastRecord::id);
  if (twin != casts.end()) {
    fail({file.path, twin[1].line},
         fmt::format("duplicate id {}, first on line {}", to_text(twin->id), twin->line));
  }
  return casts;
}

}  // namespace hitgrid::io
