#pragma once

#include <hitgrid/io/stencil_file.hpp>

namespace hitgrid::sandbox {

class Archive;

/// The stencils' part of a scene.
struct StencilSetup {
  io::StencilLibrary library;

  /// One of the scene's, else a preset; null if there is neither.
  std::shared_ptr<const Stencil> find(std::string_view name) const;
  /// All that `find` knows.
  std::vector<std::string> names() const;
};

void validate(const StencilSetup& setup);
void describe(Archive& archive, StencilSetup& setup);

}  // namespace hitgrid::sandbox
