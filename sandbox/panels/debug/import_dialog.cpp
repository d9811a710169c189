#include "panels/debug/import_dialog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>
#include "io/text/numbers.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/shared/cast_list.hpp"
#include "panels/shared/conventions_dialog.hpp"

namespace hitgrid::sandbox {

void ImportDialog::open() {
  open_ = true;
  read_.reset();  // The files may have changed since.
}

bool ImportDialog::open_with(const Ui& ui, const std::string& path) {
  request_.conventions = ui.conventions;
  if (!place_file(request_, path)) return false;
  open();
  return true;
}

void ImportDialog::file_row(Ui& ui, const char* label, std::string ImportRequest::* path,
                            const char* placeholder) {
  field_label(label);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - pt(34));
  const bool typed = text_field(fmt::format("##{} file", label).c_str(), request_.*path, placeholder);
  ImGui::SameLine();
  const auto take = [this, path](const std::string& chosen) {
    request_.*path = chosen;
    if (ImportRequest guess = request_;
        path == &ImportRequest::agents && !chosen.empty() && place_file(guess, chosen)) {
      request_.tracks = guess.tracks;
    }
  };
  if (typed) ui.later([take, chosen = request_.*path] { take(chosen); });
  if (icon_button(Icon::folder, fmt::format("Choose the {} file", label).c_str()))
    ui.ask_file({label, {}, {}, take});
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

void ImportDialog::take_project(const Ui& ui) {
  if (std::exchange(project_, ui.project) == ui.project) return;
  const auto text_of = [&](std::string_view flag) {
    const io::ProjectSetting* const setting = project_->find(flag);
    return setting != nullptr ? fmt::format("{}", fmt::join(setting->values, "; ")) : std::string();
  };
  request_.skills = text_of("--skills");
  request_.stencils = text_of("--stencils");
  request_.rewind = project_->find("--rewind") != nullptr ? io::parse_number(text_of("--rewind")) : 0;
}

void ImportDialog::read_if_changed(Ui& ui) {
  take_project(ui);
  if (auto outcome = job_.take()) {
    result_ = std::move(*outcome);
    if (result_.value) preview_.take(result_.value->scene);
  }
  request_.cell = ui.scene().grid.cell;
  request_.conventions = ui.conventions;
  request_.walls = ui.wall_request;
  if (!job_.running() && request_ != read_) {
    if (read_) ui.dismiss_message();
    read_ = request_;
    if (request_.agents.empty() || request_.casts.empty()) {
      result_ = {};
    } else {
      job_.start([request = request_] { return import_files(request); });
    }
  }
  if (job_.running()) ui.stay_awake();
}

void ImportDialog::show_result() {
  if (!result_.value) {
    if (!result_.error.empty()) paragraph(without_flags(result_.error, false), palette::error);
    if (result_.error.empty())
      hint(job_.running() ? "Reading…"
                          : "Choose agents and casts to see a preview. You can also drop files here.");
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
    open_ = stepping_aside;
    return;
  }
  read_if_changed(ui);
  const double height = std::min(pt(530), ImGui::GetIO().DisplaySize.y - pt(130));
  begin_child("request", {pt(370), height});
  file_row(ui, "Agents", &ImportRequest::agents, "id,x,y or time,id,x,y");
  enum_field("They", request_.tracks, {"stand still", "move: a log with times"});
  if (request_.tracks) number_field("Rewind (s)", request_.rewind, 0.002, 0);
  file_row(ui, "Casts", &ImportRequest::casts, "id,shape,x,y,…");
  file_row(ui, "Answers", &ImportRequest::answers, "optional: your server's cast,agent");
  file_row(ui, "Skills", &ImportRequest::skills, "optional");
  file_row(ui, "Stencils", &ImportRequest::stencils, "optional: a.lua; b.lua, or a folder");
  wall_rows(ui);
  section("Your engine's conventions");
  convention_fields(ui);

  if (ui.message() && ui.message()->is_error)
    paragraph(without_flags(ui.message()->text, false), palette::error);
  ImGui::EndChild();
  ImGui::SameLine(0, pt(18));
  begin_child("result", {0, height});
  show_result();
  ImGui::EndChild();

  if (primary_button("Import", result_.value && !job_.running() && request_ == read_, pt(110))) {
    ui.replace_scene([&ui, imported = std::move(*result_.value)] {
      ui.open(imported.scene);
      ui.notify(imported.notices);
      if (ui.scene().is_log() && !ui.scene().has_answers) go_to_cast(ui, 0);
    });
    open_ = false;
  }
  ImGui::SameLine();
  if (button("Cancel", true, pt(90))) open_ = false;
  if (!open_) result_ = {};
  if (!open_ || ui.asking_for_file()) ImGui::CloseCurrentPopup();
  end_dialog();
}

}  // namespace hitgrid::sandbox
