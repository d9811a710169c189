#pragma once

#include "io/tables/conventions.hpp"

namespace hitgrid::sandbox {

enum class StencilFileKind { other, stencils, skills };

/// By the file's name and its first lines. A table with positions is never stencils or skills, and a file
/// that cannot be read is `other` unless its name says Lua.
StencilFileKind stencil_file_kind(const std::string& path, const io::Conventions& conventions);

}  // namespace hitgrid::sandbox
