#pragma once

#include <map>

#include "io/stencils/stencil_file.hpp"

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

/// The stencil's place in the library, or the library's size if it is not there.
std::size_t place_of(const StencilSetup& setup, std::string_view name);
bool is_listed(const StencilSetup& setup, std::string_view name);
/// Adds the entry, or replaces the one of that name. Returns its place.
std::size_t put_entry(StencilSetup& setup, io::NamedStencil entry);
/// Null for a faulty table, or a name that the scene's library lacks.
std::shared_ptr<const StencilDesign> design_named(const StencilSetup& setup, std::string_view name);

/// Adds the stencil, or replaces the one of that name. Returns its place in the library.
std::size_t put_design(StencilSetup& setup, const std::string& name, const StencilDesign& design);

void validate(const StencilSetup& setup);
void describe(Archive& archive, StencilSetup& setup);

}  // namespace hitgrid::sandbox
