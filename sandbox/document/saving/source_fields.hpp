#pragma once

#include "document/scene.hpp"
#include "io/toml/archive.hpp"

namespace hitgrid::sandbox {

/// A table of agents: `ids` with `rows` of x, y, body and layers, or a `track` for each. Absent for null.
void describe_source(Archive& archive, std::string_view name, std::shared_ptr<const AgentSource>& source);

/// A field `map`, unless it is blank.
void describe_map(Archive& archive, io::MapName& map);

}  // namespace hitgrid::sandbox
