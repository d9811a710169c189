#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "base/platform.hpp"
#include "io/text/text_file.hpp"
#include "paths.hpp"

namespace hitgrid::test {

struct Ran {
  int status = -1;
  std::string out;
  std::string err;

  /// True for exit 2 with nothing on standard output, and `words` in the message.
  bool refused(std::string_view words) const {
    return status == 2 && out.empty() && err.find(words) != std::string::npos;
  }
};

/// A temporary folder, removed with the object, to write files and run the command-line tool in.
class Folder {
 public:
  Folder() {
    const std::string stem = "hitgrid-test-" + std::to_string(platform::process_id()) + "-";
    int number = 0;
    do {
      root_ = std::filesystem::temp_directory_path() / (stem + std::to_string(number++));
    } while (!std::filesystem::create_directory(root_));
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  std::string path(const std::string& name = "") const { return (root_ / name).string(); }

  /// Returns the file's full path.
  std::string write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories((root_ / name).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
  }

  std::string read(const std::string& name) const { return io::read_bytes(path(name)); }

  /// Runs a line of shell in the folder, with the built programs first on the path.
  Ran shell(const std::string& line) const {
    const std::string script =
        "cd \"$1\" && PATH=\"$2/bin:$PATH\" && {\n" + line + "\n} 2>.stderr </dev/null";
    const auto result = platform::run_program({"sh", "-c", script, "sh", path(), build_folder()});
    return result ? Ran{result->status, result->output, read(".stderr")} : Ran{};
  }

  /// `folder.run("hits --agents a.csv --casts - < c.csv")`
  Ran run(const std::string& arguments) const { return shell("hitgrid " + arguments); }

 private:
  std::filesystem::path root_;
};

}  // namespace hitgrid::test
