#pragma once

#include "app/options.hpp"
#include "panels/shell/shell.hpp"

namespace hitgrid::sandbox {

/// Opens the scene and the files that the command line names. Throws InputError.
void open_inputs(Ui& ui, Shell& shell, const Options& options);

}  // namespace hitgrid::sandbox
