#pragma once

#include "document/scene.hpp"
#include "document/stencil_design.hpp"

/// Changes to a scene's stencils. Those that can be refused throw InputError.
namespace hitgrid::sandbox {

/// `wanted`, or that with a number, so that it hides neither one of the scene's nor a preset.
std::string unused_stencil_name(const StencilSetup& setup, const std::string& wanted);

/// The casts that use the stencil follow it, under its new name or out of the scene.
void rename_stencil(Scene& scene, const std::string& from, const std::string& to);
void remove_stencil(Scene& scene, const std::string& name);

/// Takes in a file's stencils, and returns the place of the first. One that is there already is replaced and
/// keeps its true shape. A faulty table is listed with its fault, but replaces nothing.
std::size_t import_stencils(StencilSetup& setup, const io::StencilLibrary& file, io::Notices& notices);

/// Throws an InputError with the table's fault, or with the known names.
std::shared_ptr<const Stencil> require_stencil(const StencilSetup& setup, std::string_view name);

}  // namespace hitgrid::sandbox
