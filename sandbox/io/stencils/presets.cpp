#include <array>

#include "io/stencils/formats.hpp"

namespace hitgrid::io {
namespace {

struct Preset {
  const char* name;
  const char* cell_list;
};

constexpr std::array<Preset, 3> presets{{
    {"wedge",
     "dx,dy\n"
     "0,0\n"
     "-1,1\n0,1\n1,1\n"
     "-2,2\n-1,2\n0,2\n1,2\n2,2\n"},
    {"disc",
     "dx,dy\n"
     "-1,-2\n0,-2\n1,-2\n"
     "-2,-1\n-1,-1\n0,-1\n1,-1\n2,-1\n"
     "-2,0\n-1,0\n0,0\n1,0\n2,0\n"
     "-2,1\n-1,1\n0,1\n1,1\n2,1\n"
     "-1,2\n0,2\n1,2\n"},
    {"ray",
     "facing,dx,dy\n"
     "45,0,0\n45,0,1\n45,1,1\n45,1,2\n45,2,2\n45,2,3\n45,3,3\n45,3,4\n"},
}};

StencilLibrary read_presets() {
  StencilLibrary library;
  Notices notices;
  for (const Preset& preset : presets) {
    library.entries.push_back(
        stencils::read_cell_list({preset.name, preset.cell_list}, {}, notices).entry({}));
  }
  return library;
}

}  // namespace

const StencilLibrary& preset_stencils() {
  static const StencilLibrary library = read_presets();
  return library;
}

}  // namespace hitgrid::io
