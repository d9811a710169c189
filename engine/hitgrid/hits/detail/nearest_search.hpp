#pragma once

#include <hitgrid/hits/detail/history.hpp>

/// `nearest`, as a cast: one link of a chain, which every algorithm answers exactly.
namespace hitgrid::detail {

/// Throws InputError for a bad value. The radius may be unbounded.
Cast cast_for(const Nearest& search);

/// For such a cast, in the past or else in the present.
void find_nearest(const Resolver& present, const std::optional<Moment>& past, const CastQuery& query);

}  // namespace hitgrid::detail
