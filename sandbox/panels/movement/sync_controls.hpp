#pragma once

#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// The switch, the policy and the network.
void sync_controls(Ui& ui);

/// Does nothing unless it differs from the scene's.
void edit_sync(Ui& ui, std::string label, const SyncSetup& sync);
void switch_sync(Ui& ui, bool on);
void stall_now(Ui& ui);

/// "cell 20", "time 0.5 s"
std::string policy_text(const SyncPolicy& policy);
/// A row for both sides. A square stays one when its width changes.
void size_fields(const char* label, CellSize& size);

}  // namespace hitgrid::sandbox
