#pragma once

#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// The picture to trace over: choosing it, placing it and drawing it.
class BackdropPanel {
 public:
  /// False if the file is not named like a picture.
  bool open_file(Ui& ui, const std::string& path);
  void ask(Ui& ui);
  void fields(Ui& ui);
  void draw(const Ui& ui, Sketch& sketch);

 private:
  void choose(Ui& ui, const std::string& path);

  std::string path_;
  std::shared_ptr<const Picture> picture_;
  std::string problem_;
};

}  // namespace hitgrid::sandbox
