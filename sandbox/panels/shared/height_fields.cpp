#include "panels/shared/height_fields.hpp"

#include "panels/kit/fields.hpp"

namespace hitgrid::sandbox {

bool height_and_sight_fields(const Ui& ui, Cast& cast) {
  section("Height and sight");
  const double step = ui.camera.fine_step();
  bool changed = number_field("Elevation", cast.elevation, step);
  changed |= bound_field("Above", cast.above, unbounded, step, 0);
  tooltip("It hits only agents whose feet are at most this far above it.");
  changed |= bound_field("Below", cast.below, unbounded, step, 0);
  tooltip("It hits only agents whose heads are at most this far below it.");
  changed |= enum_field("Sight", cast.sight, {sight_names().begin(), sight_names().end()});
  constexpr std::array meanings{"Walls must leave clear the line from where it lands.",
                                "Walls must leave clear the line from the caster.",
                                "Walls must leave clear the lines from the caster and from where it lands.",
                                "Walls must leave clear the throw, and the line from where it lands.",
                                "It goes through walls."};
  if (!ui.scene().walls.records().empty()) hint(meanings[static_cast<std::size_t>(cast.sight)]);
  return changed;
}

bool agent_height_fields(const Ui& ui, Agent& agent) {
  const bool changed = number_field("Feet at", agent.elevation, ui.camera.fine_step());
  tooltip("The agent's elevation");
  return number_field("Height", agent.height, ui.camera.fine_step(), 0) || changed;
}

bool z_range_fields(const Ui& ui, double& min_z, double& max_z) {
  bool changed = bound_field("Lowest z", min_z, -unbounded, ui.camera.fine_step());
  tooltip("min_z: it does not count below this elevation.");
  changed |= bound_field("Highest z", max_z, unbounded, ui.camera.fine_step());
  tooltip("max_z: it does not count above this elevation.");
  return changed;
}

}  // namespace hitgrid::sandbox
