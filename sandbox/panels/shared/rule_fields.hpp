#pragma once

#include "panels/ui.hpp"

/// Sections of a cast's inspector. Each returns true if the user changed the cast.
namespace hitgrid::sandbox {

/// The game's own rule: bodies, extra reach and the offsets.
bool rule_fields(const Ui& ui, SceneCast& entry);
bool speed_fields(Cast& shot);
/// When it is cast in a fight.
bool schedule_fields(Ui& ui, SceneCast& entry);

/// A schedule for a cast that gets its first in this step.
Schedule first_schedule(const Ui& ui);

/// What a scheduled cast is doing in this step, and whom it has hit.
void use_summary(Ui& ui);

}  // namespace hitgrid::sandbox
