#include "io/tiled/tile_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <hitgrid/walls/tile_grid.hpp>

#include "io/text/base64.hpp"
#include "io/text/compression.hpp"
#include "io/tiled/syntax.hpp"

namespace hitgrid::io::tiled {
namespace {

Compression compression_of(const Layer& layer) {
  if (layer.compression.empty()) return Compression::none;
  constexpr std::array<std::string_view, 3> names{"gzip", "zlib", "zstd"};
  const std::size_t choice =
      at_place({"the compression"}, [&] { return choice_among(layer.compression, names); });
  return choice == 2 ? Compression::zstd : Compression::deflate;
}

template <class Take>
void decode(const Layer& layer, const Chunk& chunk, Take take) {
  if (layer.encoding == "csv") {
    for (std::string_view rest = trimmed(chunk.text); !rest.empty();) {
      const std::size_t end = std::min(rest.find(','), rest.size());
      take(gid_of(rest.substr(0, end)));
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
  } else if (layer.encoding == "base64") {
    std::uint32_t gid = 0;
    unsigned bytes = 0;
    const std::optional<std::string> packed = from_base64(chunk.text);
    if (!packed) throw InputError("the tiles are not valid base64");
    decompress(*packed, compression_of(layer), [&](std::string_view piece) {
      for (const char byte : piece) {  // The lowest byte comes first.
        gid = gid >> 8 | std::uint32_t{static_cast<unsigned char>(byte)} << 24;
        if (++bytes % 4 == 0) take(gid);
      }
    });
  } else if (layer.encoding.empty()) {
    for (const std::uint32_t gid : chunk.gids) take(gid);
  } else {
    throw InputError(
        fmt::format("the encoding {} is unknown; Tiled writes csv or base64", in_quotes(layer.encoding)));
  }
}

}  // namespace

TileRange range_of(const Layer& layer) {
  if (layer.chunks.empty()) return {};
  Cell low = layer.chunks.front().origin;
  Cell high = low;
  for (const Chunk& chunk : layer.chunks) {
    if (chunk.size.x < 0 || chunk.size.y < 0) fail({chunk.place}, "a width or a height is negative");
    low = {std::min(low.x, chunk.origin.x), std::min(low.y, chunk.origin.y)};
    high = {std::max(high.x, chunk.origin.x + chunk.size.x), std::max(high.y, chunk.origin.y + chunk.size.y)};
  }
  const Cell size = high - low;
  if (std::max(size.x, size.y) > max_tile_grid_side) {
    fail({layer.place}, fmt::format("the layer {} spans {} by {} tiles, but the limit is 16,384 by 16,384",
                                    in_quotes(layer.name), size.x, size.y));
  }
  return {low, size};
}

void for_each_tile(const Layer& layer, const std::function<void(Cell tile, std::uint32_t gid)>& visit) {
  range_of(layer);
  for (const Chunk& chunk : layer.chunks) {
    at_place({chunk.place}, [&] {
      const std::int64_t total = chunk.size.x * chunk.size.y;
      std::int64_t count = 0;
      const auto refuse_count = [&](const std::string& found) {
        throw InputError(fmt::format("the layer {} has {} tiles here, but its size is {} by {}",
                                     in_quotes(layer.name), found, chunk.size.x, chunk.size.y));
      };
      decode(layer, chunk, [&](std::uint32_t gid) {
        if (count == total) refuse_count("more than " + std::to_string(total));
        if ((gid & tile_id_bits) != 0)
          visit(chunk.origin + Cell{count % chunk.size.x, count / chunk.size.x}, gid);
        ++count;
      });
      if (count < total) refuse_count(std::to_string(count));
    });
  }
}

}  // namespace hitgrid::io::tiled
