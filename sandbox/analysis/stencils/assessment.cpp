#include "analysis/stencils/assessment.hpp"

#include <hitgrid/stencil/checks.hpp>

#include "document/stencil_design.hpp"

namespace hitgrid::sandbox {

std::optional<StencilSubject> subject_of(const Scene& scene, const Shape& shape, std::string_view stencil) {
  if (!info_of(shape.kind).flat) return std::nullopt;
  if (shape.kind != ShapeKind::stencil) return StencilSubject{nullptr, shape, scene.grid};
  StencilSubject subject{scene.stencils.find(stencil), std::nullopt, {scene.grid.cell}};
  if (!subject.authored) return std::nullopt;
  const auto design = scene.stencils.designs.find(stencil);
  if (design != scene.stencils.designs.end()) subject.shape = design->second->true_shape;
  return subject;
}

StencilAssessment assess_stencil(const StencilSubject& subject) {
  try {
    StencilAssessment result{subject.authored};
    if (!result.stencil) result.stencil = std::make_shared<const Stencil>(bake(*subject.shape, subject.grid));
    result.fairness = measure_fairness(*result.stencil, subject.grid.cell);
    if (subject.shape) result.fidelity = measure_fidelity(*result.stencil, *subject.shape, subject.grid.cell);
    return result;
  } catch (const InputError& error) {
    return {.fault = error.what()};
  }
}

std::vector<StencilSummary> summarise_stencils(const std::vector<StencilSubject>& subjects) {
  std::vector<StencilSummary> summaries(subjects.size());
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    if (!subjects[index].authored) continue;
    const StencilAssessment assessment = assess_stencil(subjects[index]);
    summaries[index] = {assessment.fairness.fair,
                        assessment.fidelity ? assessment.fidelity->overall.error() : std::nullopt};
  }
  return summaries;
}

ErrorMap heat_of(const HeatQuestion& question) {
  const auto& [authored, shape, grid] = question.subject;
  if (!shape) return {};
  const ErrorMapOptions options{question.facing, question.all_facings, question.side};
  try {
    if (authored) return map_errors(*authored, *shape, grid.cell, options);
    if (question.all_facings) return map_errors(bake(*shape, grid), *shape, grid.cell, options);
    const double facing = facing_angle(facing_number(question.facing, grid.directions), grid.directions);
    const Stencil one = Stencil::of_facings({{facing, bake_facing(*shape, facing, grid.cell, grid.rule)}});
    return map_errors(one, *shape, grid.cell, options);
  } catch (const InputError&) {
    return {};  // The assessment gives the reason.
  }
}

}  // namespace hitgrid::sandbox
