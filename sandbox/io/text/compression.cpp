#include "io/text/compression.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <hitgrid/geometry/limits.hpp>
#include <memory>
#include <string>

namespace hitgrid::io {
namespace {

using ByteSink = std::function<void(std::string_view)>;
using Block = std::array<char, 16384>;

[[noreturn]] void refuse_damaged(const char* cause) {
  throw InputError(std::string("the compressed data is damaged: ") +
                   (cause != nullptr ? cause : "it is cut short"));
}

void inflate_all(std::string_view bytes, const ByteSink& take) {
  constexpr int either_header = 32;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  Block block;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    const auto offered = static_cast<uInt>(std::min<std::size_t>(bytes.size(), 1 << 30));
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = static_cast<uInt>(block.size());
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) refuse_damaged(stream.msg);
    bytes.remove_prefix(offered - stream.avail_in);
    take({block.data(), block.size() - stream.avail_out});
  }
}

void unzstd_all(std::string_view bytes, const ByteSink& take) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
  Block block;
  for (std::size_t wanted = 1; wanted != 0 || input.pos < input.size;) {
    ZSTD_outBuffer output{block.data(), block.size(), 0};
    wanted = ZSTD_decompressStream(context.get(), &output, &input);
    if (ZSTD_isError(wanted) != 0) refuse_damaged(ZSTD_getErrorName(wanted));
    if (wanted != 0 && input.pos == input.size && output.pos < output.size) refuse_damaged(nullptr);
    take({block.data(), output.pos});
  }
}

}  // namespace

void decompress(std::string_view bytes, Compression compression, const ByteSink& take) {
  switch (compression) {
    case Compression::none: return take(bytes);
    case Compression::deflate: return inflate_all(bytes, take);
    case Compression::zstd: return unzstd_all(bytes, take);
  }
}

}  // namespace hitgrid::io
