#pragma once

#include <hitgrid/io/stencil_file.hpp>
#include <map>

namespace hitgrid::sandbox {

class Archive;
class SkillSheet;
struct StencilDesign;

/// The stencils' part of a scene.
struct StencilSetup {
  io::StencilLibrary library;
  /// What the studio knows of those that it has worked on, by name. `put_design` keeps the two in step.
  std::map<std::string, std::shared_ptr<const StencilDesign>, std::less<>> designs;
  /// Null until a skill table is opened.
  std::shared_ptr<const SkillSheet> skills;

  /// One of the scene's, else a preset; null if there is neither.
  std::shared_ptr<const Stencil> find(std::string_view name) const;
  /// All that `find` knows.
  std::vector<std::string> names() const;
};

void validate(const StencilSetup& setup);
void describe(Archive& archive, StencilSetup& setup);

}  // namespace hitgrid::sandbox
