#pragma once

#include <gtest/gtest.h>
#include <hitgrid/record/recorder.h>

#include <random>
#include <string>

namespace hitgrid::test {

/// A named pipe with a reader that can come and go.
class PipeReader {
 public:
  PipeReader() = default;
  PipeReader(const PipeReader&) = delete;
  PipeReader& operator=(const PipeReader&) = delete;

  /// Waits for a whole line. Empty at the end.
  std::string line() const {
    std::string text;
    for (char letter = 0; take(letter) && letter != '\n';) text += letter;
    return text;
  }

#ifdef _WIN32
  const std::string path = R"(\\.\pipe\hitgrid-)" + std::to_string(std::random_device()());

  ~PipeReader() { close(); }
  bool open() {
    end_ = CreateNamedPipeA(path.c_str(), PIPE_ACCESS_INBOUND, 0, PIPE_UNLIMITED_INSTANCES, 0, 65536, 0,
                            nullptr);
    return end_ != INVALID_HANDLE_VALUE;
  }
  void close() const { CloseHandle(end_); }
  static bool means_closed(int error) { return error == ERROR_NO_DATA || error == ERROR_BROKEN_PIPE; }

 private:
  bool take(char& letter) const {
    DWORD count = 0;
    if (ReadFile(end_, &letter, 1, &count, nullptr)) return true;
    if (GetLastError() != ERROR_PIPE_LISTENING) return false;
    ConnectNamedPipe(end_, nullptr);
    return take(letter);
  }

  HANDLE end_ = INVALID_HANDLE_VALUE;
#else
  const std::string path = testing::TempDir() + "hitgrid-pipe-" + std::to_string(std::random_device()());

  ~PipeReader() {
    close();
    unlink(path.c_str());
  }
  bool open() {
    mkfifo(path.c_str(), 0600);
    end_ = ::open(path.c_str(), O_RDONLY | O_NONBLOCK);
    return end_ >= 0;
  }
  void close() const { ::close(end_); }
  static bool means_closed(int error) { return error == EPIPE; }

 private:
  bool take(char& letter) const {
    pollfd wanted{end_, POLLIN, 0};
    return poll(&wanted, 1, -1) == 1 && read(end_, &letter, 1) == 1;
  }

  int end_ = -1;
#endif
};

}  // namespace hitgrid::test
