#pragma once

#include <cstdint>
#include <hitgrid/geometry/cell.hpp>
#include <hitgrid/stencil/bake.hpp>
#include <map>
#include <string>
#include <vector>

#include "io/tables/conventions.hpp"
#include "io/tables/table_writer.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::cli {

/// Described here and parsed in main.cpp, so that only that file pays for compiling CLI11.
struct Flag {
  std::string name;   ///< "--agents", or "FILE" for a positional argument.
  std::string value;  ///< What the help calls its value; empty for a switch.
  std::string help;
  bool required = false;
  bool repeats = false;
  std::string alone{};  ///< If set, the value may be left out, and is then this.
};

/// One call of a command: its flags in, its output out. A bad value throws an InputError that names the flag.
class Call {
 public:
  explicit Call(std::map<std::string, std::vector<std::string>, std::less<>> values);

  bool has(std::string_view flag) const;
  bool reads_standard_input() const { return reads_standard_input_; }
  std::string text(std::string_view flag, std::string_view otherwise = {}) const;
  std::vector<std::string> texts(std::string_view flag) const;
  double number(std::string_view flag, double otherwise = 0) const;
  std::int64_t integer(std::string_view flag, std::int64_t otherwise = 0) const;
  /// "X,Y"
  Vec2 point(std::string_view flag, Vec2 otherwise = {}) const;
  /// The position of the flag's value among `choices`; 0 when it is absent.
  std::size_t choice(std::string_view flag, const std::vector<std::string_view>& choices) const;
  /// "W" or "WxH"
  CellSize cell(std::string_view flag = "--cell") const;
  /// `--cell`, `--directions` and `--rule`
  BakeOptions bake_options() const;
  /// From the flags that every command takes.
  const io::Conventions& conventions() const { return conventions_; }
  /// The file that the flag names, in the user's `--encoding`.
  io::TextFile file(std::string_view flag) const;
  /// The values of a flag that names files, none of which may be empty.
  std::vector<std::string> paths(std::string_view flag) const;
  /// CSV, or JSON with `--json`.
  io::TableWriter table(std::vector<std::string> columns) const;

  /// Goes to standard output if the command does not throw.
  std::string output;
  /// If set, it runs after that, for output too long to hold. It must not refuse anything.
  std::function<void(const io::TextSink&)> more_output;
  /// Go to standard error, a line each.
  io::Notices notices;
  /// For a command that follows a stream: these write to standard output and standard error at once.
  io::TextSink print_now, tell_now;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
  io::Conventions conventions_;
  bool reads_standard_input_ = false;
};

enum class Outcome { done = 0, faults_found = 1 };

struct Command {
  std::string name;
  std::string summary;
  /// Besides `--json` and the flags for conventions.
  std::vector<Flag> flags;
  Outcome (*run)(Call& call) = nullptr;
};

/// `--cell`, `--directions` and `--rule`
std::vector<Flag> bake_flags();

/// The flags behind `Call::conventions`, which every command takes.
std::vector<Flag> convention_flags();

std::vector<Command> commands();

}  // namespace hitgrid::cli
