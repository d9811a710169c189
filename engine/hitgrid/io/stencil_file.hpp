#pragma once

#include <hitgrid/io/conventions.hpp>
#include <hitgrid/io/text_file.hpp>
#include <hitgrid/stencil/stencil.hpp>
#include <memory>

namespace hitgrid::io {

struct NamedStencil {
  std::string name;
  std::shared_ptr<const Stencil> stencil;  ///< Null when the table is faulty.
  std::string fault;                       ///< Why, with its place.
};

/// Authored stencils by name. A faulty table stays listed, so that it fails only the casts that use it.
struct StencilLibrary {
  std::vector<NamedStencil> entries;

  /// Throws an InputError with the table's fault, or with the known names.
  const std::shared_ptr<const Stencil>& named(std::string_view name) const;
};

/// A cell list, Lua matrices, rows of digits or our JSON, told apart by content.
StencilLibrary read_stencils(const TextFile& file, const Conventions& conventions, Notices& notices);

/// The stencils that need no file.
const StencilLibrary& preset_stencils();

}  // namespace hitgrid::io
