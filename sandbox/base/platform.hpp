#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

/// What differs between operating systems; see posix/ and windows/. Paths are UTF-8. Failures throw
/// InputError.
namespace hitgrid::platform {

#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

/// The folder for hitgrid's settings, by the system's rules. It may not exist yet.
std::string config_folder();

/// The path from the root, without `.` and `..`. MinGW's own std::filesystem loses a network share's name.
std::string full_path(const std::string& path);
/// The same with links followed, for a file that exists.
std::string real_path(const std::string& path, std::error_code& error);

int process_id();
bool process_is_alive(int id);

/// This thread's processor time in nanoseconds. Windows counts that in steps of 15 ms, so there it is the
/// time on the wall.
double thread_ns();

/// Called first by each program. Files and pipes then carry bytes unchanged, and a console shows UTF-8.
void prepare_streams();
/// Called first by a program with a window. It closes a console that was opened for this program alone.
void prepare_for_window();
/// Says why such a program ends: on standard error, or in a box where nobody would see that.
void tell_failure(const char* program, const char* cause);

/// Writes and flushes. False, with `errno` set, if it could not.
bool write_through(std::FILE* stream, std::string_view text);

/// Makes a write to a closed pipe, or past the limit on file size, fail instead of ending the program.
void ignore_closed_pipes();

/// Waits until what was written is on the disk. False, with `errno` set, if it could not be.
bool flush_to_disk(std::FILE* file);

/// Text in another encoding. It stops at the first character that is invalid. At one that `to` lacks, some
/// systems stop and others put in a substitute.
struct Converted {
  std::string text;
  bool complete = true;
};
Converted convert_encoding(std::string_view bytes, const std::string& from, const std::string& to);

#ifndef _WIN32
/// Runs a program from the path, without a shell, and waits for it.
struct ProgramResult {
  int status = 0;
  std::string output;
};
std::optional<ProgramResult> run_program(const std::vector<std::string>& arguments);
bool has_program(const std::string& name);
#endif

/// A shared library, which stays loaded while the pointer lives. Windows looks in `home` for those that it
/// needs.
std::shared_ptr<void> open_library(const std::string& path, const std::string& home);
/// Null if it is not there.
void* find_symbol(const std::shared_ptr<void>& library, const char* name);

}  // namespace hitgrid::platform
