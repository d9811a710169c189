#include "base/platform.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>
#include <shlobj.h>
#include <timeapi.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <hitgrid/geometry/limits.hpp>

#include "base/profiler.hpp"
#include "base/terminal.hpp"
#include "base/windows/win32.hpp"

namespace hitgrid::platform {
namespace {

bool left_console = false;

bool is_console(DWORD stream) {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
}

}  // namespace

std::string config_folder() {
  const wchar_t* chosen = _wgetenv(L"XDG_CONFIG_HOME");
  if (chosen != nullptr && *chosen != 0) return full_path(narrow(chosen) + "\\hitgrid");
  PWSTR roaming = nullptr;
  const bool found = SUCCEEDED(SHGetKnownFolderPath(FOLDERID_RoamingAppData, 0, nullptr, &roaming));
  const std::string folder = found ? narrow(roaming) : "";
  CoTaskMemFree(roaming);
  if (!found) throw InputError("there is no folder for settings: set XDG_CONFIG_HOME");
  return folder + "\\hitgrid";
}

std::string full_path(const std::string& path) {
  const std::string full = path_from(
      [&](wchar_t* text, DWORD room) { return GetFullPathNameW(wide(path).c_str(), room, text, nullptr); });
  return full.empty() ? path : full;
}

std::string real_path(const std::string& path, std::error_code& error) {
  error.clear();
  const Handle file = look_at(path);
  if (!file) {
    const bool denied = GetLastError() == ERROR_ACCESS_DENIED;
    error =
        std::make_error_code(denied ? std::errc::permission_denied : std::errc::no_such_file_or_directory);
    return {};
  }
  std::string real = path_from(
      [&](wchar_t* text, DWORD room) { return GetFinalPathNameByHandleW(file.get(), text, room, 0); });
  if (real.starts_with(R"(\\?\UNC\)")) return real.replace(0, 7, "\\");
  // Some drives, such as those in memory, cannot tell.
  return real.starts_with(R"(\\?\)") && real.find(':') == 5 ? real.substr(4) : full_path(path);
}

double thread_ns() {
  static const sandbox::Stopwatch watch;
  return watch.ms() * 1e6;
}

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

bool process_is_alive(int id) {
  if (id <= 0) return false;
  const Handle process = own(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id)));
  return process ? WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT
                 : GetLastError() == ERROR_ACCESS_DENIED;
}

// The manifest has already made arguments and paths UTF-8.
void prepare_streams() {
  _fmode = _O_BINARY;
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The console outlives the program. The first of a pipeline to start is the only one to change it.
  static const UINT before = GetConsoleOutputCP();
  if (before != CP_UTF8 && SetConsoleOutputCP(CP_UTF8)) {
    std::atexit([] {
      std::fflush(nullptr);
      SetConsoleOutputCP(before);
    });
  }
}

// The sandbox is a console program so that a script waits for it and reads its messages.
void prepare_for_window() {
  timeBeginPeriod(1);  // Otherwise the sleep between two frames can take a frame too long.
  std::array<DWORD, 2> sharers{};
  const bool alone = GetConsoleProcessList(sharers.data(), static_cast<DWORD>(sharers.size())) == 1;
  left_console = alone && is_console(STD_OUTPUT_HANDLE) && is_console(STD_ERROR_HANDLE) && FreeConsole();
}

void tell_failure(const char* program, const char* cause) {
  if (left_console || GetStdHandle(STD_ERROR_HANDLE) == nullptr) {
    MessageBoxA(nullptr, cause, program, MB_ICONERROR);
  } else {
    std::fprintf(stderr, "%s: %s\n", program, cause);
  }
}

bool write_through(std::FILE* stream, std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0)
    return true;
  // The C library has no number of its own for a closed pipe.
  if (errno == EINVAL && kind_of(stream) == StreamKind::pipe) errno = EPIPE;
  return false;
}

void ignore_closed_pipes() {}

bool flush_to_disk(std::FILE* file) {
  if (std::fflush(file) != 0) return false;
  const bool on_disk = GetFileType(handle_of(file)) == FILE_TYPE_DISK;
  return !on_disk || _commit(_fileno(file)) == 0;
}

std::shared_ptr<void> open_library(const std::string& path, const std::string& home) {
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);  // Otherwise a damaged file opens a box.
  SetDllDirectoryW(wide(home).c_str());
  // The dot keeps Windows from adding ".dll" to a name that has no extension.
  const HMODULE library = LoadLibraryW(wide(full_path(path) + ".").c_str());
  const DWORD error = GetLastError();
  SetDllDirectoryW(nullptr);
  SetThreadErrorMode(mode, nullptr);
  if (library != nullptr) return {library, FreeLibrary};
  throw InputError(fmt::format("cannot load the library: {}",
                               error == ERROR_MOD_NOT_FOUND    ? "a DLL that it needs is missing"
                               : error == ERROR_BAD_EXE_FORMAT ? "it is not a whole 64-bit DLL"
                                                               : error_text(error)));
}

void* find_symbol(const std::shared_ptr<void>& library, const char* name) {
  return library ? reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library.get()), name))
                 : nullptr;
}

}  // namespace hitgrid::platform
