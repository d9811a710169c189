#pragma once

#include "io/areas/area_file.hpp"

namespace hitgrid::io {

/// "polygon", "ellipse" or "capsule"
std::string_view name_of(OutlineKind kind);

AreaFile read_area_table(const TextFile& file, const Conventions& conventions, Notices& notices,
                         bool keep_other_columns = false);

}  // namespace hitgrid::io
