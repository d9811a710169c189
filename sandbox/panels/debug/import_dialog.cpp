#include "panels/debug/import_dialog.hpp"

#include <fmt/format.h>

#include <utility>

#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_list.hpp"
#include "panels/shared/conventions_dialog.hpp"

namespace hitgrid::sandbox {

void open_import(Ui& ui, Import imported) {
  ui.open(std::move(imported.scene));
  ui.notify(imported.notices);
  if (ui.scene().is_log() && !ui.scene().has_answers) go_to_cast(ui, 0);
}

void ImportDialog::open() {
  open_ = true;
  read_.reset();  // The files may have changed since.
}

void ImportDialog::close() {
  open_ = false;
  job_.abandon();
  if (result_.value) preview_.take({});
  result_ = {};
}

bool ImportDialog::open_with(Ui& ui, const std::string& path) {
  ui.import_request.conventions = ui.conventions;
  if (!place_file(ui.import_request, path)) return false;
  open();
  return true;
}

void ImportDialog::file_row(Ui& ui, const char* label, std::string ImportRequest::* path,
                            const char* placeholder) {
  ImportRequest& request = ui.import_request;
  field_label(label);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - pt(34));
  const bool typed = text_field(fmt::format("##{} file", label).c_str(), request.*path, placeholder);
  ImGui::SameLine();
  const auto take = [&ui, &request, path](const std::string& chosen) {
    request.*path = chosen;
    ImportRequest guess{.conventions = ui.conventions};
    if (path != &ImportRequest::agents || chosen.empty() || !place_file(guess, chosen)) return;
    request.tracks = guess.tracks;
    if (!guess.recording.empty()) request.recording = std::exchange(request.agents, {});
  };
  if (typed) ui.later([take, chosen = request.*path] { take(chosen); });
  if (icon_button(Icon::folder, fmt::format("Choose the {} file", label).c_str()))
    ui.ask_file({label, {}, {}, take});
}

void ImportDialog::file_rows(Ui& ui) {
  ImportRequest& request = ui.import_request;
  file_row(ui, "Recording", &ImportRequest::recording, "fight.jsonl, or else the tables below");
  if (request.recording.empty()) {
    file_row(ui, "Agents", &ImportRequest::agents, "id,x,y or time,id,x,y");
    enum_field("They", request.tracks, {"stand still", "move: a log with times"});
    if (request.tracks) number_field("Rewind (s)", request.rewind, 0.002, 0);
    file_row(ui, "Casts", &ImportRequest::casts, "id,shape,x,y,…");
    file_row(ui, "Answers", &ImportRequest::answers, "optional: your server's cast,agent");
  } else {
    number_field("Rewind (s)", request.rewind, 0.002, 0);
    tooltip("For casts that give none");
    number_field("Settle (s)", request.settle, 0.02, 0);
    tooltip("Hits that come later than this after a cast lands are passed over");
  }
  file_row(ui, "Skills", &ImportRequest::skills, "optional");
  file_row(ui, "Stencils", &ImportRequest::stencils, "optional: a.lua; b.lua, or a folder");
}

void ImportDialog::wall_rows(Ui& ui) {
  WallRequest& walls = ui.wall_request;
  field_label("Walls");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - pt(34));
  list_field("##Walls file", walls.files, "optional: a.csv; cave.tmx@cave");
  ImGui::SameLine();
  if (icon_button(Icon::folder, "Choose the Walls file"))
    ui.ask_file({"Walls", {}, {}, [&walls](const std::string& chosen) { walls.files = {chosen}; }});
  if (walls.files.empty()) return;
  wall_file_fields(ui);
  enum_field("Their sight", walls.sight, {sight_names().begin(), sight_names().end()});
  tooltip("For casts that give none");
  enum_field("Tile line", walls.lines, {tile_line_names().begin(), tile_line_names().end()});
}

void ImportDialog::read_if_changed(Ui& ui) {
  const ImportRequest request = ui.whole_import_request();
  if (job_.running() && request != read_) job_.cancel();
  if (auto outcome = job_.take(); outcome && request == read_) {
    result_ = std::move(*outcome);
    if (result_.value) preview_.take(result_.value->scene);
  } else if (outcome) {
    read_.reset();
  }
  if (!job_.running() && request != read_) {
    if (read_) ui.dismiss_message();
    read_ = request;
    if (request.complete()) {
      job_.start([request](const Progress<Import>& progress) {
        return import_files(request, [&] { return progress({}); });
      });
    } else {
      result_ = {};
    }
  }
  if (job_.running()) ui.stay_awake();
}

void ImportDialog::show_result() {
  if (!result_.value) {
    if (!result_.error.empty()) paragraph(without_flags(result_.error, false), palette::error);
    if (result_.error.empty())
      hint(job_.running()
               ? "Reading…"
               : "Choose a recording, or agents and casts, to see a preview. You can also drop files here.");
    report::fact("import error", without_flags(result_.error, false));
    return;
  }
  preview_.show({0, pt(250)});
  const WithFont font(Font::small);
  for (const std::string& line : result_.value->summary) {
    paragraph(without_flags(line, false));
    report::fact("import", without_flags(line, false));
  }
  for (const std::string& line : result_.value->notices)
    paragraph(without_flags(line, false), palette::missed);
}

void ImportDialog::show(Ui& ui) {
  // It steps aside for the file dialog, since only one dialog can be open.
  bool visible = open_ && !ui.asking_for_file();
  const bool stepping_aside = open_ && !visible;
  if (!begin_dialog("Import", visible, 900)) {
    if (open_ && !stepping_aside) close();
    return;
  }
  read_if_changed(ui);
  const double height = std::min(pt(530), ImGui::GetIO().DisplaySize.y - pt(130));
  begin_child("request", {pt(370), height});
  file_rows(ui);
  wall_rows(ui);
  section("Your engine's conventions");
  if (!ui.import_request.recording.empty())
    hint("The recording's header sets those that you leave as they are.");
  convention_fields(ui);

  if (ui.message() && ui.message()->is_error)
    paragraph(without_flags(ui.message()->text, false), palette::error);
  ImGui::EndChild();
  ImGui::SameLine(0, pt(18));
  begin_child("result", {0, height});
  show_result();
  ImGui::EndChild();

  if (primary_button("Import", result_.value && !job_.running() && ui.whole_import_request() == read_,
                     pt(110))) {
    ui.replace_scene([&ui, imported = std::move(*result_.value)] { open_import(ui, imported); });
    open_ = false;
  }
  ImGui::SameLine();
  if (!ui.import_request.recording.empty()) {
    if (button("Follow it", true, pt(90))) {
      ui.replace_scene([&ui, request = ui.whole_import_request()] { ui.follow(request); });
      open_ = false;
    }
    tooltip("For a recording that a server is still writing");
    ImGui::SameLine();
  }
  if (button("Cancel", true, pt(90))) open_ = false;
  if (!open_) close();
  if (!open_ || ui.asking_for_file()) ImGui::CloseCurrentPopup();
  end_dialog();
}

}  // namespace hitgrid::sandbox
