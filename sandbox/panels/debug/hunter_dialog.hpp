#pragma once

#include "analysis/hunt/hunter.hpp"
#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// Searches, a slice of each frame, for each kind of input on which two routines disagree, and opens one as a
/// scene.
class HunterDialog {
 public:
  /// Starts on the scene's A and B.
  void open(const Ui& ui);
  void show(Ui& ui);

 private:
  void restart(const Ui& ui);
  bool scope_fields(const Ui& ui);
  void show_findings(Ui& ui);

  bool open_ = false;
  std::string a_;
  std::string b_;
  std::uint64_t seed_ = 1;
  HuntScope scope_;
  std::size_t tried_ = 0;  ///< All shapes, the scene's casts, or one of the shapes.
  std::size_t chosen_ = 0;
  std::shared_ptr<const Scene> scene_;  ///< Owns what the hunted casts point to.
  std::optional<Hunter> hunter_;
  std::string error_;
};

}  // namespace hitgrid::sandbox
