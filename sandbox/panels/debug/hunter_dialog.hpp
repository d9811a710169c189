#pragma once

#include "analysis/hunt/hunter.hpp"
#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// Searches, a slice of each frame, for an input on which two routines disagree, and opens it as a scene.
class HunterDialog {
 public:
  /// Starts on the scene's A and B.
  void open(const Ui& ui);
  void show(Ui& ui);

 private:
  void restart(const Ui& ui);
  void show_finding(Ui& ui);

  bool open_ = false;
  std::string a_;
  std::string b_;
  std::uint64_t seed_ = 1;
  std::optional<Hunter> hunter_;
  std::string error_;
};

}  // namespace hitgrid::sandbox
