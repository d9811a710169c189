#include "editing/skill_casts.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>

#include "analysis/stencils/shape_fitting.hpp"
#include "document/skill_merge.hpp"
#include "editing/stencil_edits.hpp"

namespace hitgrid::sandbox {
namespace {

// Where several casts stand side by side, the search for room gives up after this many.
constexpr int most_shifts = 12;
constexpr std::uint32_t usual_links = 3;

io::SkillFields with_all_sizes(io::SkillFields fields, CellSize cell) {
  if (!fields.kind) return fields;
  Shape usual = default_shape(*fields.kind, cell);
  const auto& [radius, inner, angle, length, width, back] = fields.sizes;
  usual.radius = radius.value_or(std::max(usual.radius, inner.value_or(0)));
  if (usual.inner > 0) usual.inner = usual.radius / 2;
  fields.fill_from(
      io::SkillFields::of({.shape = usual, .limit = fields.kind == ShapeKind::chain ? usual_links : 0}));
  return fields;
}

}  // namespace

io::SkillFields with_shape(const Scene& scene, io::SkillFields fields, ShapeKind kind) {
  if (fields.kind == ShapeKind::polygon && kind != fields.kind) fields.points.clear();
  if (kind == ShapeKind::shot) fields.sizes = {};  // Another shape's radius would be far too wide.
  fields.kind = kind;
  for (std::size_t index = 0; index < fields.sizes.size(); ++index) {
    if (info_of(kind).find_size(shape_sizes[index].value) == nullptr) fields.sizes[index].reset();
  }
  if (kind != ShapeKind::target) fields.target.reset();
  if (kind != ShapeKind::shot) fields.speed.reset();
  if (kind != ShapeKind::stencil) fields.stencil.clear();
  if (kind == ShapeKind::stencil && fields.stencil.empty()) fields.stencil = scene.stencils.names().front();
  return with_all_sizes(fields, scene.grid.cell);
}

void take_skill(const Scene& scene, const io::Skill& skill, SceneCast& cast) {
  const io::Place place{scene.stencils.skills ? scene.stencils.skills->file().path : "", skill.line};
  io::SkillFields fields = with_all_sizes(skill.fields, scene.grid.cell);
  if (scene.stencils.skills) fields.fill_from(scene.stencils.skills->conventions());
  Cast fresh = io::at_place(place, [&] {
    if (skill.fields.kind == ShapeKind::stencil) require_stencil(scene.stencils, skill.fields.stencil);
    return fields.to_cast();
  });
  // The skill gives every field but those that say who casts it, and where.
  const Cast& own = cast.cast;
  fresh.position = own.position;
  fresh.elevation = own.elevation;
  fresh.facing = own.facing;
  fresh.aim = own.aim;
  fresh.caster = own.caster;
  fresh.target = skill.fields.target ? scene.slot_of(*skill.fields.target).value_or(no_slot) : own.target;
  // A range means nothing without an aim point. A logged cast keeps the aim that it had.
  if (fresh.range && !own.aim && !cast.time)
    fresh.aim = own.position + direction_of(own.facing) * (*fresh.range / 2);
  cast.cast = fresh;
  cast.caster_reach = fields.extra_reach.value_or(io::ExtraReach()).caster;
  if (fields.lands_after && cast.schedule) cast.schedule->wind_up = *fields.lands_after;
  cast.name = skill.name;
  cast.stencil = skill.fields.stencil;
}

void put_sheet(Scene& scene, SkillSheet sheet) {
  const std::shared_ptr<const SkillSheet> old = scene.stencils.skills;
  scene.stencils.skills = std::make_shared<const SkillSheet>(std::move(sheet));
  if (!old && !scene.has_crowd()) return;  // Imported casts have been given their skills' fields already.
  const io::SkillTable& table = scene.stencils.skills->table();
  for (SceneCast& cast : scene.casts) {
    if (!table.positions.contains(cast.name)) continue;
    const io::Skill& skill = table.named(cast.name);
    if (old && old->table().positions.contains(cast.name) && same_skill(old->table().named(cast.name), skill))
      continue;
    try {
      take_skill(scene, skill, cast);
    } catch (const InputError&) {
      continue;  // A row that cannot be cast must not hold up the table. Its cast stays as it was.
    }
  }
}

void put_skill(Scene& scene, std::size_t row, const io::Skill& skill) {
  const SkillSheet& old = *scene.stencils.skills;
  SkillSheet next = old.with_skill(row, skill);
  for (SceneCast& cast : scene.casts) {
    if (row < old.skills().size() && cast.name == old.skills()[row].name) cast.name = next.skills()[row].name;
  }
  put_sheet(scene, std::move(next));
}

Box footprint_of(const Cast& cast, CellSize cell) {
  const Pose pose = pose_of(cast).value_or(Pose{cast.position});
  Box ground = PlacedShape(shape_in_force(cast), pose).bounds();
  if (cast.stencil != nullptr) {
    const Box cells = box_around(cast.stencil->at(pose.facing), cell);
    const Vec2 corner = box_of(cell_of(pose.origin, cell), cell).min;
    ground = {corner + cells.min, corner + cells.max};
  }
  ground.include(cast.position);
  return ground;
}

Box find_room(const Scene& scene, const Frame& frame, Vec2 start, SceneCast& cast) {
  const CellSize cell = scene.grid.cell;
  const std::shared_ptr<const Stencil> stencil = scene.stencils.find(cast.stencil);
  const auto move_to = [&](Vec2 point) {
    const Vec2 position = centre_of(cell_of(point, cell), cell);
    if (cast.cast.aim) cast.cast.aim = *cast.cast.aim + (position - cast.cast.position);
    cast.cast.position = position;
    Cast live = cast.cast;
    if (live.shape.kind == ShapeKind::stencil) live.stencil = stencil.get();
    return footprint_of(live, cell);
  };
  Box ground = move_to(start);
  for (int shift = 0; shift < most_shifts; ++shift) {
    const auto other = std::ranges::find_if(
        frame.casts, [&](const LiveCast& live) { return footprint_of(live.cast, cell).overlaps(ground); });
    if (other == frame.casts.end()) break;
    const double clear = footprint_of(other->cast, cell).max.x - ground.min.x + 2 * cell.width;
    // Overlapping another cast is better than standing where there is nobody to hit.
    if (!scene.has_crowd() || !scene.crowd.bounds().contains(cast.cast.position + Vec2{clear, 0})) break;
    ground = move_to(cast.cast.position + Vec2{clear, 0});
  }
  if (cast.cast.shape.kind == ShapeKind::target && cast.cast.target == no_slot) {
    const Vec2 lands = cast.cast.range ? *cast.cast.aim : cast.cast.position;
    cast.cast.target = frame.nearest_agent(lands, cast.cast.shape.radius).value_or(no_slot);
  }
  return ground;
}

}  // namespace hitgrid::sandbox
