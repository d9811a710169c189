#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// All that differs between operating systems. Failures throw InputError.
namespace hitgrid::platform {

/// The folder for hitgrid's settings, by the system's rules. It may not exist yet.
std::string config_folder();

int process_id();
bool process_is_alive(int id);

/// Makes a write to a closed pipe, or past the limit on file size, fail instead of ending the program.
void ignore_closed_pipes();

/// Waits until what was written is on the disk. False, with `errno` set, if it could not be.
bool flush_to_disk(std::FILE* file);

/// Text in another encoding. It stops at the first character that is invalid, or that `to` lacks.
struct Converted {
  std::string text;
  bool complete = true;
};
Converted convert_encoding(std::string_view bytes, const std::string& from, const std::string& to);

/// Runs a program from the path, without a shell, and waits for it.
struct ProgramResult {
  int status = 0;
  std::string output;
};
std::optional<ProgramResult> run_program(const std::vector<std::string>& arguments);
bool has_program(const std::string& name);

/// A shared library, which stays loaded while the pointer lives.
std::shared_ptr<void> open_library(const std::string& path);
/// Null if it is not there.
void* find_symbol(const std::shared_ptr<void>& library, const char* name);

}  // namespace hitgrid::platform
