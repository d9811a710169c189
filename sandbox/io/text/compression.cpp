#include "io/text/compression.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <hitgrid/geometry/limits.hpp>
#include <string>

namespace hitgrid::io {
namespace {

[[noreturn]] void refuse_damaged(const char* cause) {
  throw InputError(std::string("the compressed data is damaged: ") +
                   (cause != nullptr ? cause : "it is cut short"));
}

}  // namespace

struct Decompressor::State {
  Compression compression;
  bool complete = compression == Compression::none;
  z_stream zlib{};
  ZSTD_DCtx* zstd = nullptr;
  std::array<char, 65536> block{};

  /// These two take what they can from `bytes`, and return how much of `block` they filled.
  std::size_t inflate_some(std::string_view& bytes) {
    if (complete) {
      bytes.remove_prefix(std::min(bytes.find_first_not_of('\0'), bytes.size()));  // Padding.
      if (bytes.empty()) return 0;
      inflateReset(&zlib);
    }
    const auto offered = static_cast<uInt>(std::min<std::size_t>(bytes.size(), 1 << 30));
    zlib.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    zlib.avail_in = offered;
    zlib.next_out = reinterpret_cast<Bytef*>(block.data());
    zlib.avail_out = static_cast<uInt>(block.size());
    const int status = inflate(&zlib, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) refuse_damaged(zlib.msg);
    complete = status == Z_STREAM_END;
    bytes.remove_prefix(offered - zlib.avail_in);
    return block.size() - zlib.avail_out;
  }

  std::size_t unzstd_some(std::string_view& bytes) {
    if (complete && bytes.empty()) return 0;
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    ZSTD_outBuffer output{block.data(), block.size(), 0};
    const std::size_t wanted = ZSTD_decompressStream(zstd, &output, &input);
    if (ZSTD_isError(wanted) != 0) refuse_damaged(ZSTD_getErrorName(wanted));
    complete = wanted == 0;
    bytes.remove_prefix(input.pos);
    return output.pos;
  }
};

Compression compression_of(std::string_view start) {
  if (start.starts_with("\x1F\x8B\x08")) return Compression::deflate;
  // The second is a frame to skip, with which pzstd starts.
  const bool zstd = start.starts_with("\x28\xB5\x2F\xFD") || start.starts_with("\x50\x2A\x4D\x18");
  return zstd ? Compression::zstd : Compression::none;
}

Decompressor::Decompressor(Compression compression) : state_(std::make_unique<State>(State{compression})) {
  constexpr int either_header = 32;
  if (compression == Compression::zstd) state_->zstd = ZSTD_createDCtx();
  if ((compression == Compression::zstd && state_->zstd == nullptr) ||
      (compression == Compression::deflate && inflateInit2(&state_->zlib, MAX_WBITS + either_header) != Z_OK))
    throw std::bad_alloc();
}

Decompressor::~Decompressor() {
  inflateEnd(&state_->zlib);
  ZSTD_freeDCtx(state_->zstd);
}

void Decompressor::feed(std::string_view bytes, const ByteSink& take) {
  State& state = *state_;
  if (state.compression == Compression::none) return take(bytes);
  // A full block may leave more inside the library.
  for (std::size_t size = 0; !bytes.empty() || size == state.block.size();) {
    size = state.compression == Compression::zstd ? state.unzstd_some(bytes) : state.inflate_some(bytes);
    take({state.block.data(), size});
  }
}

bool Decompressor::complete() const { return state_->complete; }

void decompress(std::string_view bytes, Compression compression, const ByteSink& take) {
  Decompressor decompressor(compression);
  decompressor.feed(bytes, take);
  if (!decompressor.complete()) refuse_damaged(nullptr);
}

std::string compress(std::string_view bytes) {
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // With room for the worst case, nothing else fails.
  frame.resize(size);
  return frame;
}

std::uint32_t add_to_crc32(std::uint32_t before, std::string_view bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace hitgrid::io
