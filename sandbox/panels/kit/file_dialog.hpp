#pragma once

#include <functional>
#include <future>
#include <optional>
#include <string>
#include <vector>

namespace hitgrid::sandbox {

struct FileRequest {
  std::string title;
  std::vector<std::string> extensions;  ///< Such as ".csv"; none shows every file.
  std::optional<std::string> save_as;   ///< The name to suggest. Without one, the file must exist.
  std::function<void(const std::string& path)> chosen;
};

/// Asks for a file: through the system's dialog where it has one, else with a browser of our own.
class FileDialog {
 public:
  void ask(FileRequest request, const std::string& folder);
  bool open() const { return open_; }

  /// Call each frame. Returns the path once there is one; `request().chosen` is the caller's to call.
  std::optional<std::string> show();
  const FileRequest& request() const { return request_; }
  const std::string& folder() const { return folder_; }

 private:
  struct Entry {
    std::string name;
    bool is_folder = false;
  };

  void enter(const std::string& folder);
  std::optional<std::string> browse();
  std::optional<std::string> accept();
  std::optional<std::string> poll_system_dialog();

  FileRequest request_;
  bool open_ = false;
  std::string folder_;
  std::vector<Entry> entries_;
  std::string name_;
  std::string problem_;
  std::string agreed_to_replace_;
  bool focus_name_ = false;
  std::future<std::optional<std::string>> system_answer_;
};

}  // namespace hitgrid::sandbox
