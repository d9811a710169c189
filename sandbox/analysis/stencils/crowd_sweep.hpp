#pragma once

#include "analysis/stencils/advisor_run.hpp"
#include "base/background.hpp"
#include "document/scene.hpp"
#include "simulation/step/frame.hpp"

namespace hitgrid::sandbox {

/// What the advisor measures for a scene. A log's casts, or a hundred or more, are taken as they are. A few
/// stand for the game's skills, and random agents cast their shapes in random facings.
/// Throws InputError if there is nothing to measure.
io::Encounter encounter_to_advise(const Scene& scene, std::vector<Agent> agents);

/// The advisor on the crowd of one frame. No call waits for it, except the destructor before it has finished.
class CrowdSweep {
 public:
  CrowdSweep(std::shared_ptr<const Scene> scene, const Frame& frame);

  AdvisorRun::Status status();
  void cancel();
  /// False once the crowd, the casts' shapes or the bake rule differ from what was measured.
  bool speaks_for(const Scene& scene) const;

 private:
  std::shared_ptr<const Scene> scene_;
  Background<std::unique_ptr<AdvisorRun>> starting_;
  std::unique_ptr<AdvisorRun> run_;
  std::string fault_;
  bool cancelled_ = false;
};

/// Makes the setting B, and its cell and facings the scene's.
void apply_setting(Scene& scene, const Setting& setting);

}  // namespace hitgrid::sandbox
