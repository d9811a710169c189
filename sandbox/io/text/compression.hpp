#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace hitgrid::io {

enum class Compression { none, deflate, zstd };  ///< `deflate` has a header of zlib or of gzip.

/// Receives bytes in pieces, and can stop at its own limit by throwing.
using ByteSink = std::function<void(std::string_view)>;

/// By a file's first four bytes.
Compression compression_of(std::string_view start);

/// Takes compressed bytes in pieces of any size. Files that were joined end to end read as one.
class Decompressor {
 public:
  explicit Decompressor(Compression compression);
  ~Decompressor();

  /// Throws InputError if the data is damaged.
  void feed(std::string_view bytes, const ByteSink& take);
  /// False if the data would be cut short were it to end here.
  bool complete() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// All at once. Throws InputError if the data is damaged or cut short.
void decompress(std::string_view bytes, Compression compression, const ByteSink& take);

/// One frame of zstd.
std::string compress(std::string_view bytes);

/// The CRC-32 of some bytes and then these, from that of the first, which for none is 0.
std::uint32_t add_to_crc32(std::uint32_t before, std::string_view bytes);

}  // namespace hitgrid::io
