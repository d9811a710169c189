#pragma once

#include <hitgrid/walls/detail/wall_set.hpp>

/// The rule of sight, in doubles. Whatever answers faster must leave its close cases to these.
namespace hitgrid::detail {

bool is_blocked(const WallSet& walls, const Edge& line, const LineOptions& options);
std::optional<WallHit> first_hit(const WallSet& walls, const Edge& line, const LineOptions& options);

}  // namespace hitgrid::detail
