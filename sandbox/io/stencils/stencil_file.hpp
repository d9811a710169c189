#pragma once

#include <hitgrid/stencil/stencil.hpp>
#include <memory>

#include "io/tables/conventions.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {

struct NamedStencil {
  std::string name;
  std::shared_ptr<const Stencil> stencil;  ///< Null when the table is faulty.
  std::string fault;                       ///< Why, with its place.
  std::size_t line = 0;                    ///< Where it starts; 0 if it is the whole file.
  /// A diagonal partner, or a Lua table that looks like other data. It is used only when asked for by name.
  bool secondary = false;
  /// Set by `read_stencil_files`: its file's path, and its name there. `name` may have the file in front.
  std::string file;
  std::string own_name;
};

/// Authored stencils by name. A faulty table stays listed, so that it fails only the casts that use it.
struct StencilLibrary {
  std::vector<NamedStencil> entries;

  /// Whether some stencil has exactly that name in its own file.
  bool has(std::string_view name) const;
  /// `NAME` or `STEM:NAME`. Throws an InputError with the table's fault, or with the known names.
  const std::shared_ptr<const Stencil>& named(std::string_view name) const;
  /// The same, with its proper name. An empty name stands for the only stencil, if there is just one.
  const NamedStencil& entry(std::string_view name) const;
};

/// A cell list, Lua matrices, rows of digits or our JSON, told apart by content.
StencilLibrary read_stencils(const TextFile& file, const Conventions& conventions, Notices& notices);

/// The stencils of several files, or of all stencil files in and below a folder. Where two files use one
/// name, each is named `STEM:NAME`, or if that is still not enough, `PATH:NAME`.
StencilLibrary read_stencil_files(std::span<const std::string> paths, const Conventions& conventions,
                                  Notices& notices);

/// The stencils that need no file: `wedge`, `disc` and `ray`.
const StencilLibrary& preset_stencils();

}  // namespace hitgrid::io
