#include "io/stencils/stencil_export.hpp"
#include "targets.hpp"

namespace hitgrid::fuzz {
namespace {

/// Larger ones only slow the search down.
constexpr std::size_t most_cells_to_export = 500;

void export_and_read(const io::NamedStencil& entry, const io::StencilFormatInfo& format) {
  io::Notices notices;
  const auto text = accepted([&] { return io::export_stencils({&entry, 1}, format.format, {}, notices); });
  if (!text || format.format == io::StencilFormat::cpp) return;
  const auto again = io::read_stencils({"again." + std::string(format.extension), *text}, {}, notices);
  const Stencil& stencil = *again.entry("").stencil;
  for (const Drawing& drawing : entry.stencil->facings()) {
    require(stencil.at(drawing.facing) == drawing.cells, "a stencil reads back the same");
  }
}

}  // namespace

void stencils(std::string_view bytes) {
  const auto in = input_of("stencils", bytes);
  if (!in) return;
  io::Notices notices;
  const auto library = accepted([&] { return io::read_stencils(in->file, in->conventions, notices); });
  if (!library) return;
  for (const io::NamedStencil& entry : library->entries) {
    require((entry.stencil == nullptr) != entry.fault.empty(), "an entry is a stencil or a fault");
    if (!entry.stencil || entry.stencil->at(90).size() > most_cells_to_export) continue;
    const auto formats = io::stencil_formats();
    export_and_read(entry, formats[bytes.size() % formats.size()]);
  }
}

}  // namespace hitgrid::fuzz
