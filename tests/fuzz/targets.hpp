#pragma once

#include <hitgrid/geometry/limits.hpp>
#include <optional>
#include <string_view>

#include "io/tables/conventions.hpp"
#include "io/text/text_file.hpp"

/// Each target feeds any bytes to one family of parsers. They may refuse with an InputError, and what they
/// accept must survive being written and read again. Any other exception is a finding.
namespace hitgrid::fuzz {

void tables(std::string_view bytes);
void stencils(std::string_view bytes);
void tiled(std::string_view bytes);
void walls(std::string_view bytes);
void scene(std::string_view bytes);
void recording(std::string_view bytes);

struct Input {
  io::TextFile file;
  io::Conventions conventions;
};

/// The last byte chooses the conventions, and the rest is the file. A line feed chooses the defaults, so any
/// example is a seed. Nothing if the bytes are not text.
std::optional<Input> input_of(std::string path, std::string_view bytes);

/// What `read` returns, or nothing if it refuses.
template <class Read>
auto accepted(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Throws std::logic_error unless the promise holds.
void require(bool holds, const char* promise);

}  // namespace hitgrid::fuzz
