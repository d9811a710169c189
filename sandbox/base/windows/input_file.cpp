#include "base/input_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <hitgrid/geometry/limits.hpp>
#include <mutex>
#include <thread>

#include "base/platform.hpp"
#include "base/windows/win32.hpp"

namespace hitgrid::platform {
namespace {

constexpr DWORD pipe_bytes = 1 << 20;

std::atomic<bool> interrupted = false;

[[noreturn]] void fail_to_read(DWORD error) {
  const bool missing = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND;
  throw InputError(
      fmt::format("cannot read it: {}", missing ? "No such file or directory" : error_text(error)));
}

bool is_named_pipe(const std::string& path) { return full_path(path).starts_with(R"(\\.\pipe\)"); }

std::uint64_t size_of(const BY_HANDLE_FILE_INFORMATION& file) {
  return std::uint64_t{file.nFileSizeHigh} << 32 | file.nFileSizeLow;
}

}  // namespace

/// Windows cannot wait for an inherited pipe with a time limit, so a thread reads ahead from all but files.
struct InputFile::Source {
  Handle handle;
  bool awaits_writer = false;
  std::uint64_t position = 0;

  std::mutex mutex;
  std::condition_variable changed;
  std::string ready;
  bool unwanted = false;
  bool ended = false;
  DWORD error = 0;

  void read_ahead() {
    if (awaits_writer) ConnectNamedPipe(handle.get(), nullptr);
    std::string block(1 << 16, '\0');
    for (bool last = false; !last;) {
      DWORD count = 0;
      const bool read =
          ReadFile(handle.get(), block.data(), static_cast<DWORD>(block.size()), &count, nullptr);
      const DWORD fault = read ? 0 : GetLastError();
      // An empty read from an open pipe is only an empty write.
      const bool at_end =
          !read || (count == 0 && !PeekNamedPipe(handle.get(), nullptr, 0, nullptr, nullptr, nullptr));
      std::unique_lock lock(mutex);
      ready.append(block.data(), count);
      if (fault != ERROR_BROKEN_PIPE && fault != ERROR_HANDLE_EOF && fault != ERROR_OPERATION_ABORTED)
        error = fault;
      changed.notify_all();
      changed.wait(lock, [&] { return ready.size() < pipe_bytes || unwanted; });
      ended = last = at_end || unwanted;
      if (ended) handle.reset();
    }
    changed.notify_all();
  }
};

InputFile::InputFile(const std::string& path) : path_(path), source_(std::make_shared<Source>()) {
  Handle& handle = source_->handle;
  if (path == "-") {
    handle = Handle(GetStdHandle(STD_INPUT_HANDLE), [](HANDLE /*inherited*/) {});
  } else if (is_named_pipe(path)) {
    // This fails if the writer has made the pipe, which is then opened like a file.
    handle = own(
        CreateNamedPipeW(wide(full_path(path)).c_str(), PIPE_ACCESS_INBOUND | FILE_FLAG_FIRST_PIPE_INSTANCE,
                         PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES, 0, pipe_bytes, 0, nullptr));
    source_->awaits_writer = handle != nullptr;
  } else if (std::error_code unknown; std::filesystem::is_directory(path, unknown)) {
    throw InputError("cannot read it: Is a directory");
  }
  if (!handle) {
    handle = own(CreateFileW(wide(path).c_str(), GENERIC_READ,
                             FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                             0, nullptr));
  }
  if (!handle) fail_to_read(GetLastError());
  regular_ = GetFileType(handle.get()) == FILE_TYPE_DISK;
  if (!regular_) std::thread([source = source_] { source->read_ahead(); }).detach();
}

InputFile::~InputFile() {
  if (regular_) return;
  std::unique_lock lock(source_->mutex);
  source_->unwanted = true;
  source_->changed.notify_all();
  // The thread may be just about to read, and some reads cannot be cancelled at all.
  for (int attempt = 0; attempt < 10 && !source_->ended; ++attempt) {
    CancelIoEx(source_->handle.get(), nullptr);
    source_->changed.wait_for(lock, std::chrono::milliseconds(10));
  }
}

std::optional<std::size_t> InputFile::read(std::span<char> buffer, std::chrono::milliseconds wait) {
  Source& source = *source_;
  if (regular_) {
    DWORD count = 0;
    if (!ReadFile(source.handle.get(), buffer.data(), static_cast<DWORD>(buffer.size()), &count, nullptr))
      fail_to_read(GetLastError());
    source.position += count;
    return count;
  }
  std::unique_lock lock(source.mutex);
  if (!source.changed.wait_for(lock, wait, [&] { return !source.ready.empty() || source.ended; }))
    return std::nullopt;
  if (source.ready.empty() && source.error != 0) fail_to_read(source.error);
  const std::size_t count = source.ready.copy(buffer.data(), buffer.size());
  source.ready.erase(0, count);
  source.changed.notify_all();
  return count;
}

bool InputFile::was_rotated() const {
  const Handle other = regular_ && path_ != "-" ? look_at(path_) : nullptr;
  BY_HANDLE_FILE_INFORMATION ours{};
  BY_HANDLE_FILE_INFORMATION named{};
  if (!other || !GetFileInformationByHandle(source_->handle.get(), &ours) ||
      !GetFileInformationByHandle(other.get(), &named))
    return false;
  // The server may go on writing to the old file until it has opened the new one.
  if (ours.dwVolumeSerialNumber != named.dwVolumeSerialNumber ||
      ours.nFileIndexHigh != named.nFileIndexHigh || ours.nFileIndexLow != named.nFileIndexLow)
    return size_of(named) > 0 && size_of(ours) <= source_->position;
  return size_of(ours) < source_->position;
}

bool is_pipe(const std::string& path) { return path == "-" || is_named_pipe(path); }

void catch_interrupt() {
  SetConsoleCtrlHandler([](DWORD /*event*/) -> BOOL { return !interrupted.exchange(true); }, TRUE);
}

bool was_interrupted() { return interrupted; }

}  // namespace hitgrid::platform
