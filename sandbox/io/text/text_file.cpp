#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "base/platform.hpp"
#include "base/progress.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail_to(std::string_view verb, const std::string& path, int error) {
  std::error_code ignored;
  if (error == EACCES && fs::is_directory(path, ignored))
    error = EISDIR;  // Windows denies access to a folder.
  fail({path}, fmt::format("cannot {} it: {}", verb, std::strerror(error)));
}

/// Returns the error's number, or 0.
int write_whole(const fs::path& path, std::string_view bytes) {
  const OpenFile file(std::fopen(path.string().c_str(), "wb"));
  const bool written = file &&
                       (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
                       platform::flush_to_disk(file.get());
  return written ? 0 : errno;
}

/// A draft is PREFIX, the writer's process id, a dot and then anything up to ".part".
constexpr std::string_view draft_prefix = ".hitgrid-";

/// Earlier versions named a draft after its target, as in "scene.toml.4711.part".
void remove_dead_drafts(const fs::path& target) {
  const std::string old_prefix = target.filename().string() + ".";
  std::error_code error;
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    const bool ours = name.starts_with(draft_prefix);
    if (!name.ends_with(".part") || (!ours && !name.starts_with(old_prefix))) continue;
    int process = 0;
    const char* const digits = name.c_str() + (ours ? draft_prefix.size() : old_prefix.size());
    const std::string_view rest = std::from_chars(digits, name.c_str() + name.size(), process).ptr;
    std::error_code ignored;
    if (process > 0 && (ours || rest == ".part") && !platform::process_is_alive(process))
      fs::remove(entry->path(), ignored);
  }
}

}  // namespace

std::string to_text(const Place& place) {
  std::string text = place.file == "-" ? "standard input" : place.file;
  if (place.line > 0) text += fmt::format("{}line {}", text.empty() ? "" : ", ", place.line);
  if (!place.column.empty()) text += fmt::format("{}column {}", text.empty() ? "" : ", ", place.column);
  return text;
}

std::string reading(const std::string& path) { return fmt::format("reading {}", to_text(Place{path})); }

void fail(const Place& place, std::string_view cause) {
  const std::string where = to_text(place);
  throw InputError(where.empty() ? std::string(cause) : fmt::format("{}: {}", where, cause));
}

void refuse_nesting(const Place& place) {
  fail(place, fmt::format("the nesting is too deep: the limit is {} levels", max_nesting));
}

std::string_view unpacked_name(std::string_view path) {
  for (const std::string_view ending : {".gz", ".zst", ".zstd"}) {
    if (path.ends_with(ending)) return path.substr(0, path.size() - ending.size());
  }
  return path;
}

std::string stem_of(std::string_view path) {
  if (path == "-") return "stdin";
  path = unpacked_name(path);
  path.remove_prefix(path.find_last_of("/\\") + 1);
  const std::size_t dot = path.rfind('.');
  return std::string(dot == 0 ? path : path.substr(0, dot));
}

std::string_view take_line(std::string_view& text) {
  const auto ending =
      std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
  const std::string_view line(text.begin(), ending);
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

std::string read_bytes(const std::string& path) {
  if (path.empty()) throw InputError("a file's name is empty");
  const OpenFile opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* const file = path == "-" ? stdin : opened.get();
  if (file == nullptr) fail_to("read", path, errno);
  std::string bytes;
  std::error_code no_size;
  const auto size = fs::file_size(path, no_size);
  if (opened && !no_size) bytes.reserve(size);
  Progress progress(reading(path), opened && !no_size ? size : 0);
  std::array<char, 65536> block{};
  for (std::size_t count = block.size(); count == block.size();) {
    count = std::fread(block.data(), 1, block.size(), file);
    if (std::ferror(file) != 0) fail_to("read", path, errno);
    bytes.append(block.data(), count);
    progress.advance(count);
  }
  return bytes;
}

TextFile read_text(const std::string& path, std::string_view encoding) {
  std::string bytes = read_bytes(path);
  const Progress progress(reading(path));
  return decode_text(path, std::move(bytes), encoding);
}

void write_atomically(const std::string& path, std::string_view bytes) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) {  // A device or a pipe must not be renamed over.
    if (const int fault = write_whole(path, bytes)) fail_to("write", path, fault);
    return;
  }
  fs::path target = path;
  if (fs::exists(old)) {
    if ((old.permissions() & fs::perms::owner_write) == fs::perms::none) fail({path}, "it is read-only");
    target = platform::real_path(path, error);  // So that a link stays a link.
    if (error) fail({path}, "cannot write it: " + error.message());
  }
  remove_dead_drafts(target);
  static std::atomic<unsigned> drafts = 0;
  const fs::path draft =
      target.parent_path() / fmt::format("{}{}.{}.part", draft_prefix, platform::process_id(), ++drafts);
  int fault = write_whole(draft, bytes);
  if (fault == 0) {
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), error);
    fs::rename(draft, target, error);
    fault = error.default_error_condition().value();
  }
  if (fault == 0) return;
  fs::remove(draft, error);
  fail_to("write", path, fault);
}

}  // namespace hitgrid::io
