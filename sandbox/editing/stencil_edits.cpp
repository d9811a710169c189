#include "editing/stencil_edits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/words.hpp"

namespace hitgrid::sandbox {
namespace {

// A diagonal partner is already part of its stencil, and other data is no stencil at all.
std::vector<io::NamedStencil> main_entries(const io::StencilLibrary& file) {
  std::vector<io::NamedStencil> entries = file.entries;
  if (!std::ranges::all_of(entries, &io::NamedStencil::secondary)) {
    std::erase_if(entries, [](const io::NamedStencil& entry) { return entry.secondary; });
  }
  return entries;
}

}  // namespace

std::string unused_stencil_name(const StencilSetup& setup, const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; is_listed(setup, name) || setup.find(name); ++number) {
    name = fmt::format("{}_{}", wanted, number);
  }
  return name;
}

void rename_stencil(Scene& scene, const std::string& from, const std::string& to) {
  StencilSetup& setup = scene.stencils;
  const std::string name(trimmed(to));
  if (name == from || !is_listed(setup, from)) return;
  if (name.empty()) throw InputError("a stencil needs a name");
  if (unused_stencil_name(setup, name) != name) {
    throw InputError(fmt::format("there is already a stencil or a preset named {}", in_quotes(name)));
  }
  setup.library.entries[place_of(setup, from)].name = name;
  if (auto design = setup.designs.extract(from)) setup.designs[name] = std::move(design.mapped());
  for (SceneCast& cast : scene.casts) {
    if (cast.stencil != from) continue;
    cast.stencil = name;
    if (cast.name == from) cast.name = name;
  }
}

void remove_stencil(Scene& scene, const std::string& name) {
  std::erase_if(scene.stencils.library.entries,
                [&](const io::NamedStencil& entry) { return entry.name == name; });
  scene.stencils.designs.erase(name);
  if (scene.stencils.find(name)) return;  // It hid a preset, which the casts now use.
  std::erase_if(scene.casts, [&](const SceneCast& cast) {
    return cast.cast.shape.kind == ShapeKind::stencil && cast.stencil == name;
  });
}

std::size_t import_stencils(StencilSetup& setup, const io::StencilLibrary& file, io::Notices& notices) {
  const std::vector<io::NamedStencil> entries = main_entries(file);
  if (entries.empty()) throw InputError("the file has no stencils");
  std::optional<std::size_t> first;
  std::vector<std::string_view> replaced;
  for (const io::NamedStencil& entry : entries) {
    const std::shared_ptr<const StencilDesign> old = design_named(setup, entry.name);
    if (!entry.stencil) {
      notices.push_back(entry.fault);
      if (!old) put_entry(setup, entry);
      continue;
    }
    if (old) replaced.emplace_back(entry.name);
    const std::size_t place = put_design(
        setup, entry.name, StencilDesign::of(*entry.stencil, old ? old->true_shape : std::nullopt));
    first = first.value_or(place);
  }
  if (!first) throw InputError(entries.front().fault);
  if (!replaced.empty())
    notices.push_back(fmt::format("Replaced {}; Undo takes that back.", listed(replaced)));
  return *first;
}

std::shared_ptr<const Stencil> require_stencil(const StencilSetup& setup, std::string_view name) {
  if (std::shared_ptr<const Stencil> stencil = setup.find(name)) return stencil;
  if (is_listed(setup, name)) throw InputError(setup.library.entries[place_of(setup, name)].fault);
  const std::vector<std::string> names = setup.names();
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw InputError(fmt::format("unknown stencil {}; known: {}", in_quotes(name), listed(known)));
}

}  // namespace hitgrid::sandbox
