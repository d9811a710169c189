#include "document/stencil_setup.hpp"

#include <algorithm>

#include "document/stencil_design.hpp"

namespace hitgrid::sandbox {

std::shared_ptr<const Stencil> StencilSetup::find(std::string_view name) const {
  for (const io::StencilLibrary* source : {&library, &io::preset_stencils()}) {
    for (const io::NamedStencil& entry : source->entries) {
      if (entry.name == name && entry.stencil) return entry.stencil;
    }
  }
  return nullptr;
}

std::vector<std::string> StencilSetup::names() const {
  std::vector<std::string> all;
  for (const io::StencilLibrary* source : {&library, &io::preset_stencils()}) {
    for (const io::NamedStencil& entry : source->entries) {
      if (entry.stencil && std::find(all.begin(), all.end(), entry.name) == all.end())
        all.push_back(entry.name);
    }
  }
  return all;
}

void validate(const StencilSetup& setup) {
  for (const auto& [name, design] : setup.designs) {
    if (design->true_shape) validate(*design->true_shape);
  }
}

std::size_t place_of(const StencilSetup& setup, std::string_view name) {
  const std::vector<io::NamedStencil>& entries = setup.library.entries;
  return std::ranges::find(entries, name, &io::NamedStencil::name) - entries.begin();
}

bool is_listed(const StencilSetup& setup, std::string_view name) {
  return place_of(setup, name) < setup.library.entries.size();
}

std::size_t put_entry(StencilSetup& setup, io::NamedStencil entry) {
  const std::size_t place = place_of(setup, entry.name);
  if (place == setup.library.entries.size()) setup.library.entries.emplace_back();
  setup.library.entries[place] = std::move(entry);
  return place;
}

std::shared_ptr<const StencilDesign> design_named(const StencilSetup& setup, std::string_view name) {
  if (!is_listed(setup, name)) return nullptr;
  const std::shared_ptr<const Stencil>& stencil = setup.library.entries[place_of(setup, name)].stencil;
  if (!stencil) return nullptr;
  const auto found = setup.designs.find(name);
  if (found != setup.designs.end()) return found->second;
  StencilDesign design = StencilDesign::of(*stencil);
  // Reopening a scene gives back the very facings that it had.
  if (design.stencil() != *stencil) design = {{stencil->facings().begin(), stencil->facings().end()}, false};
  return std::make_shared<const StencilDesign>(std::move(design));
}

std::size_t put_design(StencilSetup& setup, const std::string& name, const StencilDesign& design) {
  const std::size_t place = put_entry(setup, {name, std::make_shared<const Stencil>(design.stencil())});
  setup.designs[name] = std::make_shared<const StencilDesign>(design);
  return place;
}

}  // namespace hitgrid::sandbox
