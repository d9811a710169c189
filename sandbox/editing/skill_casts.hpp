#pragma once

#include "document/scene.hpp"
#include "document/skill_sheet.hpp"
#include "simulation/step/frame.hpp"

/// A cast belongs to the skill whose name it has.
namespace hitgrid::sandbox {

/// The same skill with another shape: the sizes that it lacks are filled in, and those it has no use for
/// are blank.
io::SkillFields with_shape(const Scene& scene, io::SkillFields fields, ShapeKind kind);

/// Gives the cast the skill's name and fields, and a handy size where the skill leaves that to its casts.
/// Throws InputError for a skill without a shape, or with an unknown stencil.
void take_skill(const Scene& scene, const io::Skill& skill, SceneCast& cast);

/// Replaces the scene's table. The casts of each skill that differs from before follow it.
void put_sheet(Scene& scene, SkillSheet sheet);
/// The same for one row, or a new one; its casts follow a change of name too.
void put_skill(Scene& scene, std::size_t row, const io::Skill& skill);

/// Around all that a cast can hit as it stands, and its caster. Its `stencil` must be set, if it has one.
Box footprint_of(const Cast& cast, CellSize cell);

/// Moves a new cast from `start` to where it covers none of the frame's, and gives it a target if it needs
/// one. Returns the ground that it covers.
Box find_room(const Scene& scene, const Frame& frame, Vec2 start, SceneCast& cast);

}  // namespace hitgrid::sandbox
