#include "analysis/stencils/stencil_preview.hpp"

#include <algorithm>
#include <hitgrid/hits/method.hpp>
#include <hitgrid/hits/placed_cast.hpp>
#include <hitgrid/stencil/checks.hpp>

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t kept_stencils = 128;

bool uses_stencils(const std::string& routine) {
  const std::optional<Algorithm> algorithm = algorithm_named(routine);
  return algorithm == Algorithm::stencil || algorithm == Algorithm::stencil_list;
}

}  // namespace

const CellSet* StencilPreview::cells_of(const Cast& cast, const Scene& scene) {
  const std::optional<Pose> pose = pose_of(cast);
  if (!pose) return nullptr;
  if (cast.stencil != nullptr) return &cast.stencil->at(pose->facing);
  if (!info_of(cast.shape.kind).flat) return nullptr;
  if (!uses_stencils(scene.a) && (scene.b_off || !uses_stencils(scene.b))) return nullptr;

  const BakeOptions& grid = scene.grid;
  const Shape shape = shape_in_force(cast);
  const int facing = facing_number(pose->facing, grid.directions);
  auto found = std::find_if(recent_.begin(), recent_.end(), [&](const Baked& baked) {
    return baked.shape == shape && baked.facing == facing && baked.grid == grid;
  });
  if (found == recent_.end()) {
    try {
      recent_.push_front({shape, facing, grid,
                          bake_facing(shape, facing_angle(facing, grid.directions), grid.cell, grid.rule)});
    } catch (const InputError&) {
      return nullptr;  // The frame's `problem` says so.
    }
    if (recent_.size() > kept_stencils) recent_.pop_back();
    found = recent_.begin();
  }
  return &found->cells;
}

}  // namespace hitgrid::sandbox
