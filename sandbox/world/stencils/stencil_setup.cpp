#include "world/stencils/stencil_setup.hpp"

#include <algorithm>

#include "world/stencils/stencil_design.hpp"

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

}  // namespace hitgrid::sandbox
