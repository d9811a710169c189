#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hitgrid::io {

std::string to_base64(std::string_view bytes);
/// Passes over white space. Nothing if the text has any other stray character.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace hitgrid::io
