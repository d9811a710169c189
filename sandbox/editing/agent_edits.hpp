#pragma once

#include "document/scene.hpp"

/// Edits of a scene's agents. None changes the source, which is outside undo.
namespace hitgrid::sandbox {

/// Returns its slot. Throws InputError if the source may still grow into that slot.
Slot add_agent(Scene& scene, const Agent& agent);
/// Any agent of the crowd, the source or those added. The others keep their ids.
void remove_agent(Scene& scene, Slot slot);

/// A blank name takes it away.
void name_layer(Scene& scene, std::size_t bit, std::string name);

/// Added agents follow the crowd, so a new count moves their slots, and all that names them moves too.
void set_crowd(Scene& scene, const Crowd& crowd);
/// Where the agent in that slot is once a crowd of `before` has become one of `after`; `no_slot` if it is
/// gone.
Slot slot_after_resize(Slot slot, std::int64_t before, std::int64_t after);

}  // namespace hitgrid::sandbox
