#pragma once

#include <toml++/toml.h>

#include "io/text/text_file.hpp"

namespace hitgrid::sandbox {

/// For a file whose fields an Archive cannot describe. A fault says what `kind` of file was expected.
toml::table parse_toml(const io::TextFile& file, std::string_view kind);

}  // namespace hitgrid::sandbox
