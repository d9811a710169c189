#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>

/// Files and pipes that are read while they are written. Failures throw InputError.
namespace hitgrid::platform {

class InputFile {
 public:
  /// `-` is standard input. A named pipe need not have a writer yet; on Windows, this creates it.
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// The count of bytes, or 0 at the end. Nothing if a pipe stayed silent for that long.
  std::optional<std::size_t> read(std::span<char> buffer, std::chrono::milliseconds wait);
  /// False for a pipe, a terminal or a device.
  bool is_regular() const { return regular_; }
  /// True if the path now names another file, or this one was cut short of what has been read.
  bool was_rotated() const;

 private:
  struct Source;

  std::string path_;
  std::shared_ptr<Source> source_;
  bool regular_ = false;
};

/// True for `-` and for a named pipe, which can be read only once. It does not open them.
bool is_pipe(const std::string& path);

/// From now on, the first Ctrl+C or request to end only sets `was_interrupted`.
void catch_interrupt();
bool was_interrupted();

}  // namespace hitgrid::platform
