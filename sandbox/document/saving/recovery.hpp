#pragma once

#include <optional>
#include <string>

namespace hitgrid::sandbox {

/// The copy of unsaved work that a sandbox which is no longer running left behind.
struct Leftover {
  std::string path;

  void discard() const;
};

/// One copy for each running sandbox, named by its process, so that two windows never take each other's.
class Recovery {
 public:
  explicit Recovery(const std::string& config_folder);

  /// Throws InputError.
  void keep(std::string_view scene_text) const;
  void forget() const;
  /// The newest.
  std::optional<Leftover> find_leftover() const;

 private:
  std::string folder_;
  std::string path_;
};

}  // namespace hitgrid::sandbox
