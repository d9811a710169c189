#pragma once

#include "io/stencils/stencil_file.hpp"

/// What the readers and writers of stencil files share.
namespace hitgrid::io::stencils {

inline constexpr int format_version = 1;
inline constexpr std::string_view json_format = "hitgrid-stencils";

/// A matrix is drawn for facing 90, and its diagonal partner for 135.
inline constexpr double straight_facing = 90;
inline constexpr double diagonal_facing = 135;
inline constexpr std::string_view straight_prefix = "AREA_";
inline constexpr std::string_view diagonal_prefix = "AREADIAGONAL_";

StencilLibrary read_cell_list(const TextFile& file, const Conventions& conventions, Notices& notices);
StencilLibrary read_digit_rows(const TextFile& file, const Conventions& conventions, Notices& notices);
StencilLibrary read_lua_matrices(const TextFile& file, const Conventions& conventions, Notices& notices);
StencilLibrary read_json_stencils(const TextFile& file);

std::string write_json_stencils(std::span<const NamedStencil> entries);
std::string write_cpp_header(std::span<const NamedStencil> entries);

/// `name` with its `prefix` replaced, also in the last field of `M.AREA_X`; empty if it has no such prefix.
std::string with_prefix_swapped(std::string name, std::string_view prefix, std::string_view other);

/// The entry for what `make` returns, or for the InputError that it throws.
template <class Make>
NamedStencil entry_from(std::string name, std::size_t line, Make&& make) {
  NamedStencil entry{.name = std::move(name), .line = line};
  try {
    entry.stencil = std::make_shared<const Stencil>(make());
  } catch (const InputError& error) {
    entry.fault = error.what();
  }
  return entry;
}

}  // namespace hitgrid::io::stencils
