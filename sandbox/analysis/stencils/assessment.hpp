#pragma once

#include "analysis/stencils/error_map.hpp"
#include "analysis/stencils/fairness.hpp"
#include "analysis/stencils/fidelity.hpp"
#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// A stencil and the shape that it stands for. Without `authored`, the stencil is the shape's bake.
struct StencilSubject {
  std::shared_ptr<const Stencil> authored;
  std::optional<Shape> shape;
  BakeOptions grid;

  friend bool operator==(const StencilSubject&, const StencilSubject&) = default;
};

/// For a cast's or a skill's shape and stencil name. Nothing if the scene lacks the stencil.
std::optional<StencilSubject> subject_of(const Scene& scene, const Shape& shape, std::string_view stencil);

struct StencilAssessment {
  std::shared_ptr<const Stencil> stencil;  ///< Null when there is a `fault`, such as a bake past the limit.
  std::string fault;
  Fairness fairness;
  std::optional<StencilFidelity> fidelity;  ///< Needs a shape.
};

StencilAssessment assess_stencil(const StencilSubject& subject);

/// What a list says of a stencil.
struct StencilSummary {
  bool fair = true;
  std::optional<double> error;  ///< The area missed and added, as a share of the true shape's.
};

/// One for each, of which those without `authored` cells say nothing.
std::vector<StencilSummary> summarise_stencils(const std::vector<StencilSubject>& subjects);

struct HeatQuestion {
  StencilSubject subject;
  double facing = 90;
  bool all_facings = false;
  int side = 128;

  friend bool operator==(const HeatQuestion&, const HeatQuestion&) = default;
};

/// A map of no spots if there is no shape, or its bake is past the limit.
ErrorMap heat_of(const HeatQuestion& question);

}  // namespace hitgrid::sandbox
