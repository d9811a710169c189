#pragma once

#include <cstddef>
#include <cstdio>

/// Where the standard streams lead.
namespace hitgrid::platform {

enum class StreamKind { terminal, file, pipe };

StreamKind kind_of(std::FILE* stream);

/// The columns of the terminal behind a stream. 0 while the program runs in its background.
std::size_t terminal_width(std::FILE* stream);

}  // namespace hitgrid::platform
