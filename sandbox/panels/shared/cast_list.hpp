#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// The scene's casts, each with how many it hits.
void cast_list(Ui& ui, double height);

/// The size, pace and load of the crowd.
void crowd_panel(Ui& ui);

/// Adds one of a handy size in the middle of the view.
void add_cast_of(Ui& ui, ShapeKind kind);
void delete_selected_cast(Ui& ui);
/// Around the cast, if there is one, and the selected agent.
Box selection_bounds(const Ui& ui, const LiveCast* live);
enum class Framing { if_needed, always };
/// Selects the cast, goes to its time if it has one, and brings it into view.
void go_to_cast(Ui& ui, std::size_t index, Framing framing = Framing::if_needed);
/// Gives a cast that has just become this kind of shape the sizes and names that it lacks.
void complete_cast(const Ui& ui, SceneCast& cast, double size);

/// Pauses where a scheduled cast lands: its latest use that has begun, or else its first.
void go_to_landing(Ui& ui, std::size_t index);

}  // namespace hitgrid::sandbox
