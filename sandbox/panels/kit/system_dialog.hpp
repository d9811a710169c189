#pragma once

#include "panels/kit/file_dialog.hpp"

namespace hitgrid::sandbox {

/// Shows a file dialog and waits for it, on any thread. Empty text if cancelled; nothing if it could not run.
using SystemDialog = std::function<std::optional<std::string>()>;

/// That of Windows, or zenity. Empty if the system has none.
SystemDialog system_dialog(const FileRequest& request, const std::string& folder);

}  // namespace hitgrid::sandbox
