#include "io/text/byte_source.hpp"

#include <filesystem>
#include <thread>
#include <utility>

#include "io/text/text_file.hpp"

namespace hitgrid::io {

ByteSource::ByteSource(std::string path, bool follow) : path_(std::move(path)), follow_(follow) { open(); }

void ByteSource::open() {
  at_place({path_}, [&] { file_.emplace(path_); });
  decompressor_.reset();
  start_.clear();
  std::error_code no_size;
  const std::uintmax_t size = is_stream() ? 0 : std::filesystem::file_size(path_, no_size);
  progress_.emplace(reading(path_), no_size ? 0 : size);
}

void ByteSource::pass_on(std::string_view bytes, const ByteSink& take) {
  if (!decompressor_) decompressor_.emplace(compression_of(bytes));
  bool taking = false;  // The errors of `take` have their own place.
  try {
    decompressor_->feed(bytes, [&](std::string_view plain) {
      taking = true;
      take(plain);
      taking = false;
    });
  } catch (const InputError& error) {
    if (taking) throw;
    fail({path_}, error.what());
  }
}

ByteSource::Status ByteSource::read(const ByteSink& take, std::chrono::milliseconds wait) {
  const std::optional<std::size_t> count = at_place({path_}, [&] { return file_->read(buffer_, wait); });
  if (!count) return Status::waiting;
  if (*count > 0) {
    if (progress_) progress_->advance(*count);
    const std::string_view bytes(buffer_.data(), *count);
    if (decompressor_) {
      pass_on(bytes, take);
    } else if (start_.append(bytes).size() >= 4) {
      pass_on(std::exchange(start_, {}), take);
    }
    return Status::more;
  }
  if (!follow_ || !file_->is_regular() || path_ == "-") {
    if (!start_.empty()) pass_on(std::exchange(start_, {}), take);
    progress_.reset();
    return Status::ended;
  }
  if (file_->was_rotated()) {
    open();
    return Status::rotated;
  }
  std::this_thread::sleep_for(wait);
  return Status::waiting;
}

}  // namespace hitgrid::io
