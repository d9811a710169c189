#pragma once

#include <nlohmann/json.hpp>

#include "io/text/text_file.hpp"

namespace hitgrid::io {

using Json = nlohmann::json;

/// Refuses nesting deeper than `max_depth` before the parser spends memory on it. A list that is an object's
/// member is no level of its own, so that a Tiled group is one level, as it is in XML.
Json parse_json_file(const TextFile& file, std::size_t max_depth);

}  // namespace hitgrid::io
