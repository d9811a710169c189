#pragma once

#include <hitgrid/geometry/executor.hpp>

namespace hitgrid::sandbox {

/// The machine's cores, through TBB or the thread pool of Windows.
Executor& thread_pool();

}  // namespace hitgrid::sandbox
