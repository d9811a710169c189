#pragma once

#include "io/project/project_file.hpp"
#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// Sets what the project says of conventions, walls and imports. Its names for columns come after those
/// already there.
void apply_project(const io::Project& project, io::Conventions& conventions, WallRequest& walls,
                   ImportRequest& import_request);

/// Gives the scene the cells, stencils and skills of `ui.project`.
void take_project_files(Ui& ui);

/// Makes it `ui.project`, and shows its walls and skills. False if the file is not named as a project is.
bool open_project(Ui& ui, const std::string& path);

}  // namespace hitgrid::sandbox
