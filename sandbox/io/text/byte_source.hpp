#pragma once

#include <vector>

#include "base/input_file.hpp"
#include "base/progress.hpp"
#include "io/text/compression.hpp"

namespace hitgrid::io {

/// A file or a pipe, read in pieces and decompressed if it is gzip or zstd. Failures throw InputError with
/// the path.
class ByteSource {
 public:
  enum class Status {
    more,     ///< Some bytes were read.
    waiting,  ///< There are none for now.
    rotated,  ///< The next bytes are the first of a new file.
    ended,
  };

  /// `-` is standard input. With `follow` a file never ends: this waits for it to grow or to be replaced.
  explicit ByteSource(std::string path, bool follow = false);

  /// Hands the next bytes to `take`. If there are none it waits a moment, so that a loop can be stopped.
  Status read(const ByteSink& take, std::chrono::milliseconds wait = std::chrono::milliseconds(50));

  /// True for standard input, a pipe, and a file that is followed.
  bool is_stream() const { return follow_ || path_ == "-" || !file_->is_regular(); }
  /// True if it ended in the middle of compressed data.
  bool cut_short() const { return decompressor_ && !decompressor_->complete(); }

 private:
  void open();
  void pass_on(std::string_view bytes, const ByteSink& take);

  std::string path_;
  bool follow_;
  std::optional<platform::InputFile> file_;
  std::optional<Decompressor> decompressor_;
  std::optional<Progress> progress_;
  std::string start_;  ///< The first bytes, until there are enough to tell the compression.
  std::vector<char> buffer_ = std::vector<char>(1 << 18);
};

}  // namespace hitgrid::io
