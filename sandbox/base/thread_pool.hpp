#pragma once

#include <hitgrid/geometry/executor.hpp>

namespace hitgrid::sandbox {

/// The machine's cores, through TBB.
Executor& thread_pool();

}  // namespace hitgrid::sandbox
