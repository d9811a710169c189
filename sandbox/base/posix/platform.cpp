#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <iconv.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <hitgrid/geometry/limits.hpp>

#include "base/platform.hpp"
#include "base/words.hpp"

extern char** environ;

namespace hitgrid::platform {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string read_to_end(int descriptor) {
  std::string text;
  std::array<char, 4096> block{};
  while (true) {
    const ssize_t count = read(descriptor, block.data(), block.size());
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return text;
    text.append(block.data(), count);
  }
}

}  // namespace

std::string config_folder() {
  const std::string chosen = variable("XDG_CONFIG_HOME");
  if (chosen.starts_with('/')) return chosen + "/hitgrid";
  const std::string home = variable("HOME");
  if (home.empty()) throw InputError("there is no folder for settings: set HOME or XDG_CONFIG_HOME");
#ifdef __APPLE__
  return home + "/Library/Application Support/hitgrid";
#else
  return home + "/.config/hitgrid";
#endif
}

std::string full_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path full = std::filesystem::absolute(path, error);
  return error ? path : full.lexically_normal().string();
}

std::string real_path(const std::string& path, std::error_code& error) {
  return std::filesystem::canonical(path, error).string();
}

int process_id() { return getpid(); }

bool process_is_alive(int id) { return id > 0 && (kill(id, 0) == 0 || errno == EPERM); }

double thread_ns() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

void prepare_streams() {}

void prepare_for_window() {}

void tell_failure(const char* program, const char* cause) {
  std::fprintf(stderr, "%s: %s\n", program, cause);
}

bool write_through(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

void ignore_closed_pipes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool flush_to_disk(std::FILE* file) {
  // Pipes and devices have no disk behind them, and say so with these.
  return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP);
}

Converted convert_encoding(std::string_view bytes, const std::string& from, const std::string& to) {
  iconv_t opened = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) refuse_encoding(to == "UTF-8" ? from : to);
  const std::shared_ptr<void> closer(opened, [opened](void*) { iconv_close(opened); });
  Converted result;
  std::array<char, 16384> block{};
  char* input = const_cast<char*>(bytes.data());
  std::size_t left = bytes.size();
  for (bool flushed = false; !flushed && result.complete;) {
    char* output = block.data();
    std::size_t room = block.size();
    flushed = left == 0;  // A last call without input ends any shift sequence.
    const std::size_t status = iconv(opened, flushed ? nullptr : &input, &left, &output, &room);
    result.complete = status != static_cast<std::size_t>(-1) || errno == E2BIG;
    result.text.append(block.data(), output);
  }
  return result;
}

std::optional<ProgramResult> run_program(const std::vector<std::string>& arguments) {
  std::array<int, 2> ends{};
  if (arguments.empty() || pipe(ends.data()) != 0) return std::nullopt;
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t child = 0;
  const int fault = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  ProgramResult result;
  if (fault == 0) result.output = read_to_end(ends[0]);
  close(ends[0]);
  if (fault != 0) return std::nullopt;

  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return result;
}

bool has_program(const std::string& name) {
  const std::string path = variable("PATH");
  for (const std::string_view folder : split(path, ':')) {
    if (!folder.empty() && access(fmt::format("{}/{}", folder, name).c_str(), X_OK) == 0) return true;
  }
  return false;
}

std::shared_ptr<void> open_library(const std::string& path, const std::string& /*home*/) {
  // Without a slash, dlopen would search the system's folders instead of the working one.
  const std::string exact = path.find('/') == std::string::npos ? "./" + path : path;
  void* library = dlopen(exact.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw InputError(fmt::format("cannot load the library: {}", dlerror()));
  return {library, [](void* opened) { dlclose(opened); }};
}

void* find_symbol(const std::shared_ptr<void>& library, const char* name) {
  return library ? dlsym(library.get(), name) : nullptr;
}

}  // namespace hitgrid::platform
