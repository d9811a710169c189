#pragma once

namespace hitgrid::sandbox {

/// Sets memory aside, which is let go when `new` fails. Unwinding needs some, as when a JSON tree is
/// destroyed, and so does the message. Call it each frame, to fill the reserve again.
void keep_memory_reserve();

}  // namespace hitgrid::sandbox
