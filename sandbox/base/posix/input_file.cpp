#include "base/input_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <hitgrid/geometry/limits.hpp>

namespace hitgrid::platform {
namespace {

std::atomic<bool> interrupted = false;

[[noreturn]] void fail_to_read() { throw InputError(std::string("cannot read it: ") + std::strerror(errno)); }

}  // namespace

struct InputFile::Source {
  int descriptor = STDIN_FILENO;
};

InputFile::InputFile(const std::string& path) : path_(path), source_(std::make_shared<Source>()) {
  if (path != "-") source_->descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (source_->descriptor < 0) fail_to_read();
  struct stat about{};
  regular_ = fstat(source_->descriptor, &about) == 0 && S_ISREG(about.st_mode);
}

InputFile::~InputFile() {
  if (path_ != "-") close(source_->descriptor);
}

std::optional<std::size_t> InputFile::read(std::span<char> buffer, std::chrono::milliseconds wait) {
  pollfd wanted{source_->descriptor, POLLIN, 0};
  if (!regular_ && poll(&wanted, 1, static_cast<int>(wait.count())) <= 0) return std::nullopt;
  const ssize_t count = ::read(source_->descriptor, buffer.data(), buffer.size());
  if (count >= 0) return static_cast<std::size_t>(count);
  if (errno != EAGAIN && errno != EINTR) fail_to_read();
  return std::nullopt;
}

bool InputFile::was_rotated() const {
  struct stat ours{};
  struct stat named{};
  if (path_ == "-" || fstat(source_->descriptor, &ours) != 0 || stat(path_.c_str(), &named) != 0)
    return false;
  // The server may go on writing to the old file until it has opened the new one.
  if (ours.st_dev != named.st_dev || ours.st_ino != named.st_ino)
    return named.st_size > 0 && ours.st_size <= lseek(source_->descriptor, 0, SEEK_CUR);
  return ours.st_size < lseek(source_->descriptor, 0, SEEK_CUR);
}

bool is_pipe(const std::string& path) {
  struct stat about{};
  return path == "-" || (stat(path.c_str(), &about) == 0 && S_ISFIFO(about.st_mode));
}

void catch_interrupt() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interrupted = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

bool was_interrupted() { return interrupted; }

}  // namespace hitgrid::platform
