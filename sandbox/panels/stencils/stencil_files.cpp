#include "panels/stencils/stencil_files.hpp"

#include <fmt/format.h>

#include "editing/skill_casts.hpp"
#include "editing/stencil_edits.hpp"
#include "io/stencils/stencil_export.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

std::string exported_text(const Ui& ui, const StudioState& studio, io::StencilFormat format, bool all,
                          io::Notices& notices) {
  std::vector<io::NamedStencil> entries;
  for (const io::NamedStencil& entry : ui.scene().stencils.library.entries) {
    if (all && !entry.stencil) {
      notices.push_back(fmt::format("The faulty table {} is left out.", in_quotes(entry.name)));
    } else if (all || &entry == studio.entry(ui)) {
      entries.push_back(entry);
    }
  }
  return io::export_stencils(entries, format, ui.conventions, notices);
}

void export_as(Ui& ui, const StudioState& studio, const io::StencilFormatInfo& format, bool all) {
  io::Notices notices;
  const std::string text = exported_text(ui, studio, format.format, all, notices);
  const std::string extension(format.extension);
  ui.ask_file({fmt::format("Export as {}", format.title),
               {extension},
               (all ? "stencils" : file_name(studio.entry(ui)->name)) + extension,
               [&ui, text, notices](const std::string& path) mutable {
                 io::write_atomically(path, text);
                 notices.insert(notices.begin(), "Exported " + path);
                 ui.notify(notices);
               }});
}

}  // namespace

void open_stencils(Ui& ui, StudioState& studio, const std::string& path) {
  io::Notices notices;
  const io::StencilLibrary file =
      io::read_stencils(io::read_text(path, ui.conventions.encoding), ui.conventions, notices);
  ui.edit("Import stencils", [&ui, &studio, file, notices, path](Scene& scene) mutable {
    studio.stencil = import_stencils(scene.stencils, file, notices);
    studio.page = StudioPage::paint;
    studio.facing = 90;
    ui.workspace = "Stencils";
    notices.insert(notices.begin(), "Imported " + file_name(path) + ".");
    ui.notify(notices);
  });
}

void open_skills(Ui& ui, StudioState& studio, const std::string& path) {
  io::Notices notices;
  const SkillSheet sheet = SkillSheet::open(path, ui.conventions, notices);
  ui.edit("Open skills", [&ui, &studio, sheet, notices](Scene& scene) mutable {
    if (scene.stencils.skills && scene.stencils.skills->unsaved()) {
      notices.insert(notices.begin(), "The last table had unsaved edits; Undo brings it back.");
    }
    put_sheet(scene, sheet);
    studio.skill = 0;
    studio.page = StudioPage::skills;
    ui.workspace = "Stencils";
    ui.dismiss_message();
    ui.notify(notices);
  });
}

void ask_for_stencils(Ui& ui, StudioState& studio) {
  ui.ask_file(
      {"Import stencils", {".lua", ".csv", ".tsv", ".txt", ".json"}, {}, [&](const std::string& path) {
         open_stencils(ui, studio, path);
       }});
}

void ask_for_skills(Ui& ui, StudioState& studio) {
  ui.ask_file({"Open a skill table", {".csv", ".tsv", ".txt"}, {}, [&](const std::string& path) {
                 open_skills(ui, studio, path);
               }});
}

void add_stencil_file_actions(Ui& ui, StudioState& studio, std::vector<Action>& actions) {
  const std::string menu = "Scene/Stencils";
  actions.push_back({menu, "Import stencils…", "", [&] { ask_for_stencils(ui, studio); }});
  for (const bool all : {false, true}) {
    for (const io::StencilFormatInfo& format : io::stencil_formats()) {
      if (all && format.format == io::StencilFormat::rows) continue;
      actions.push_back(
          {.menu = menu,
           .label = fmt::format("Export {} as {}…", all ? "all stencils" : "this stencil", format.title),
           .run = [&ui, &studio, &format, all] { export_as(ui, studio, format, all); },
           .enabled = studio.entry(ui) != nullptr,
           .starts_group = format.format == io::StencilFormat::cells,
           .check =
               [&ui, &studio, &format, all] {
                 io::Notices unused;
                 exported_text(ui, studio, format.format, all, unused);
               }});
    }
  }
}

}  // namespace hitgrid::sandbox
