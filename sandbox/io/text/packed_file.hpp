#pragma once

#include <string>

namespace hitgrid::io {

/// Replaces the bytes of a gzip or zstd file by what they hold, and returns whether it did. Throws InputError
/// if they are damaged, or unpack to more than memory holds.
bool unpack(std::string& bytes);

}  // namespace hitgrid::io
