#include "document/log_origin.hpp"

#include <filesystem>
#include <utility>

#include "base/input_file.hpp"
#include "io/text/compression.hpp"

namespace hitgrid::sandbox {
namespace {

LogFile read_in_blocks(const std::string& path, const io::ByteSink& take) {
  LogFile measured{path};
  io::at_place({path}, [&] {
    platform::InputFile file(path);
    if (!file.is_regular()) throw InputError("this is not a plain file");
    std::vector<char> block(std::size_t{4} << 20);
    while (const std::size_t count = file.read(block, {}).value_or(0)) {
      const std::string_view bytes(block.data(), count);
      measured.bytes += std::ssize(bytes);
      measured.crc32 = io::add_to_crc32(measured.crc32, bytes);
      if (take) take(bytes);
    }
  });
  return measured;
}

bool is_same_file(const LogFile& a, const LogFile& b) { return a.bytes == b.bytes && a.crc32 == b.crc32; }

}  // namespace

LogFile measure_file(const std::string& path) { return read_in_blocks(path, {}); }

FileState state_of(const LogFile& file) {
  if (file.path.empty() || file.bundled) return FileState::same;
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(file.path, unknown)) return FileState::missing;
  if (std::cmp_not_equal(std::filesystem::file_size(file.path, unknown), file.bytes))
    return FileState::changed;
  return is_same_file(measure_file(file.path), file) ? FileState::same : FileState::changed;
}

LogOrigin bundled(LogOrigin origin) {
  for (const LogRole& role : log_roles) {
    LogFile& file = origin.*role.file;
    if (file.path.empty() || file.bundled) continue;
    std::string packed;
    std::optional<bool> is_packed;
    const LogFile now = read_in_blocks(file.path, [&](std::string_view bytes) {
      if (!is_packed) is_packed = io::compression_of(bytes) != io::Compression::none;
      packed += *is_packed ? std::string(bytes) : io::compress(bytes);
    });
    if (!is_same_file(now, file)) io::fail({file.path}, "it has changed since it was read; import it again");
    file.bundled = std::make_shared<const std::string>(std::move(packed));
  }
  return origin;
}

}  // namespace hitgrid::sandbox
