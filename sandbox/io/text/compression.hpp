#pragma once

#include <functional>
#include <string_view>

namespace hitgrid::io {

enum class Compression { none, deflate, zstd };  ///< `deflate` has a header of zlib or of gzip.

/// Hands the plain bytes to `take` in pieces, so that it can stop at its own limit by throwing. Throws
/// InputError if the data is damaged or cut short.
void decompress(std::string_view bytes, Compression compression,
                const std::function<void(std::string_view)>& take);

}  // namespace hitgrid::io
