#pragma once

#include "panels/areas/area_panel_state.hpp"

namespace hitgrid::sandbox {

/// The selected area: who is in it, then its properties.
void area_fields(Ui& ui, AreaPanelState& state);
/// The areas of the selected agent.
void agent_areas(const Ui& ui, const AreaPanelState& state);
/// The settings of the whole map.
void map_fields(Ui& ui);

}  // namespace hitgrid::sandbox
