#include "io/text/packed_file.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <hitgrid/geometry/limits.hpp>

#include "io/text/compression.hpp"

namespace hitgrid::io {
namespace {

/// Past this, a file is measured before it is kept. A string that grew to it would need thrice its size.
constexpr std::size_t kept_at_once = std::size_t{64} << 20;

void require_room(std::size_t size) {
  void* volatile room = std::malloc(size);
  const bool found = room != nullptr;
  std::free(room);
  if (found) return;
  throw InputError(
      fmt::format("it unpacks to more than {} MB, which is past the limit of memory; agents and casts are "
                  "limited to 16 million",
                  size >> 20));
}

}  // namespace

bool unpack(std::string& bytes) {
  const Compression packing = compression_of(bytes);
  if (packing == Compression::none) return false;
  std::string plain;
  std::size_t size = 0;
  decompress(bytes, packing, [&](std::string_view piece) {
    const std::size_t before = size;
    size += piece.size();
    if (size <= kept_at_once) plain += piece;
    if (size / kept_at_once != before / kept_at_once) require_room(size);
  });
  if (size > plain.size()) {
    std::string().swap(plain);
    require_room(size);
    plain.reserve(size);
    decompress(bytes, packing, [&](std::string_view piece) { plain += piece; });
  }
  bytes = std::move(plain);
  return true;
}

}  // namespace hitgrid::io
