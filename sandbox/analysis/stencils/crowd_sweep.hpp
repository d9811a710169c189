#pragma once

#include "analysis/stencils/advisor.hpp"
#include "base/background.hpp"
#include "document/scene.hpp"
#include "simulation/step/frame.hpp"

namespace hitgrid::sandbox {

/// What the advisor measures for a scene. A log's casts, or a hundred or more, are taken as they are. A few
/// stand for the game's skills, and random agents cast their shapes in random facings.
/// Throws InputError if there is nothing to measure.
io::Encounter encounter_to_advise(const Scene& scene, std::vector<Agent> agents,
                                  std::vector<io::MapName> maps = {});

/// The advisor on the crowd of one frame, in the background.
class CrowdSweep {
 public:
  enum class State { idle, running, stopping, stopped, done };

  void start(std::shared_ptr<const Scene> scene, const Frame& frame);
  /// Takes what has been measured since the last call.
  void update();
  /// What has been measured stays.
  void stop();
  void forget();

  State state() const { return state_; }
  bool running() const { return job_.running(); }
  const Advice& advice() const { return advice_; }
  const std::string& error() const { return error_; }
  /// False once the crowd, the casts' shapes or the bake rule differ from what was measured.
  bool applies_to(const Scene& scene) const;

 private:
  std::shared_ptr<const Scene> scene_;
  State state_ = State::idle;
  Advice advice_;
  std::string error_;
  Background<Advice> job_;
};

/// Makes the setting B, and its cell and facings the scene's.
void apply_setting(Scene& scene, const Setting& setting);

}  // namespace hitgrid::sandbox
