#pragma once

#include "analysis/sync/view_watch.hpp"
#include "panels/ui.hpp"
#include "render/sketch.hpp"

namespace hitgrid::sandbox {

/// How one of an agent's three positions is shown, on the canvas and in the panels.
struct PositionStyle {
  const char* name;
  Vec2 SyncedPosition::* position;
  Mark mark;
  Colour colour;
};

inline constexpr PositionStyle true_style{"True", &SyncedPosition::truth, Mark::disc, palette::selected};
inline constexpr PositionStyle server_style{"On the server", &SyncedPosition::server, Mark::square,
                                            palette::series[4]};
inline constexpr PositionStyle observed_style{"Seen by others", &SyncedPosition::observed, Mark::diamond,
                                              palette::good};

/// The selected agent's view, the sample's ground, and where everyone is believed to be.
void draw_sync_under(Ui& ui, Sketch& sketch, const ViewWatch& watch);
/// The selected agent's positions and trails, whom it sees, and a stall.
void draw_sync_over(const Ui& ui, Sketch& sketch, const ViewWatch& watch);
/// Where A or B took the agents to be on whom they differ. It is for every workspace that shows casts.
void draw_mistaken_positions(const Ui& ui, Sketch& sketch);

}  // namespace hitgrid::sandbox
