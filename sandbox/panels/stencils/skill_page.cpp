#include "panels/stencils/skill_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "editing/skill_casts.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"
#include "panels/stencils/assessment_panels.hpp"
#include "panels/stencils/skill_fields.hpp"
#include "panels/stencils/stencil_files.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr double look_interval_ms = 400;

const SkillSheet* sheet_of(const Ui& ui) { return ui.scene().stencils.skills.get(); }

// The merge waits for its turn in the queue, so that it takes in the edits that are ahead of it.
void reload(Ui& ui, const io::TextFile& theirs) {
  ui.edit("Reload skills", [&ui, theirs](Scene& scene) {
    const SkillSheet* sheet = scene.stencils.skills.get();
    if (sheet == nullptr || sheet->file().path != theirs.path)
      throw InputError("another table has been opened");
    io::Notices notices{fmt::format("Reloaded {}{}.", file_name(theirs.path),
                                    sheet->unsaved() ? ", and kept your unsaved edits" : "")};
    put_sheet(scene, sheet->reloaded(theirs, notices));
    ui.notify(notices);
  });
}

void save_as(Ui& ui) {
  if (sheet_of(ui) == nullptr) return;
  const std::string& old = sheet_of(ui)->file().path;
  ui.ask_file({"Save the skill table",
               {".csv", ".tsv", ".txt"},
               old.empty() ? "skills.csv" : file_name(old),
               [&ui](const std::string& path) {
                 ui.edit("Save skills as", [&ui, path](Scene& scene) {
                   if (!scene.stencils.skills) throw InputError("there is no skill table");
                   put_sheet(scene, scene.stencils.skills->saved_as(path));
                   ui.notify("Saved " + path);
                 });
               }});
}

void save(Ui& ui) {
  // A field that was left for the Save button has its edit still in the queue, so this waits one more turn.
  ui.later([&ui] {
    const SkillSheet* sheet = sheet_of(ui);
    if (sheet == nullptr) return;
    if (sheet->file().path.empty()) {
      save_as(ui);
    } else if (const std::optional<io::TextFile> theirs = sheet->changed_file()) {
      reload(ui, *theirs);
      ui.later([&ui] {
        if (sheet_of(ui) != nullptr) sheet_of(ui)->save();
      });
    } else {
      sheet->save();
      ui.notify("Saved " + sheet->file().path);
    }
  });
}

void revert(Ui& ui) {
  if (sheet_of(ui) == nullptr) return;
  io::Notices notices;
  const SkillSheet fresh = SkillSheet::open(sheet_of(ui)->file().path, sheet_of(ui)->conventions(), notices);
  ui.edit("Revert skills", [fresh](Scene& scene) { put_sheet(scene, fresh); });
}

void add_skill(Ui& ui, StudioState& studio) {
  ui.edit("Add skill", [&](Scene& scene) {
    if (!scene.stencils.skills) put_sheet(scene, SkillSheet::blank());
    const SkillSheet& sheet = *scene.stencils.skills;
    studio.skill = sheet.skills().size();
    put_skill(scene, studio.skill, {sheet.unused_name("New skill"), with_shape(scene, {}, ShapeKind::fan)});
    studio.page = StudioPage::skills;
    ui.workspace = "Stencils";
  });
}

void delete_skill(Ui& ui, const StudioState& studio) {
  if (studio.chosen_skill(ui) == nullptr) return;
  ui.edit("Delete skill", [row = studio.skill](Scene& scene) {
    put_sheet(scene, scene.stencils.skills->without_skill(row));
  });
}

void cast_skill(Ui& ui, const StudioState& studio) {
  const io::Skill* skill = studio.chosen_skill(ui);
  if (skill == nullptr) return;
  SceneCast hit_case;
  take_skill(ui.scene(), *skill, hit_case);  // A skill that cannot be cast says why, even if it has a cast.
  const auto is_it = [&](const SceneCast& cast) {
    return cast.name == skill->name && cast.cast.shape == hit_case.cast.shape &&
           cast.stencil == hit_case.stencil;
  };
  StudioState::show_cast(ui, is_it,
                         [&](const Scene& scene, SceneCast& cast) { take_skill(scene, *skill, cast); });
}

void choose(Ui& ui, StudioState& studio, std::size_t row) {
  studio.skill = row;
  const io::Skill* skill = studio.chosen_skill(ui);
  if (skill == nullptr) return;
  const std::vector<SceneCast>& casts = ui.scene().casts;
  const auto found = std::ranges::find(casts, skill->name, &SceneCast::name);
  ui.cast = found != casts.end() ? std::optional<std::size_t>(found - casts.begin()) : std::nullopt;
}

void file_row(Ui& ui, const SkillSheet& sheet) {
  const bool unsaved = sheet.unsaved() || sheet.file().path.empty();
  report::fact("skills unsaved", unsaved ? "yes" : "no");
  const std::string name = sheet.file().path.empty() ? "No file yet" : file_name(sheet.file().path);
  const float width = pt(56);
  const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  text(elided((sheet.unsaved() ? "* " : "") + name, ImGui::GetContentRegionAvail().x - width - pt(8)),
       sheet.unsaved() ? palette::text : palette::dim);
  tooltip(sheet.file().path);
  ImGui::SameLine(end - width);
  if (button("Save", true, width)) ui.later([&ui] { save(ui); });
  report::item("Save skills");
}

}  // namespace

void SkillPage::list(Ui& ui, StudioState& studio, double height) {
  const double end = ImGui::GetCursorPosY() + height;
  const SkillSheet* sheet = sheet_of(ui);
  const float width = shared_width(2);
  if (button((icon(Icon::add) + "  Add").c_str(), true, width)) add_skill(ui, studio);
  report::item("Add skill");
  ImGui::SameLine();
  if (sheet == nullptr) {
    if (button("Open…", true, width)) ask_for_skills(ui, studio);
    hint(
        "Open your team's table of skills, with the columns skill and shape, or add the first of a new one.");
    return;
  }
  if (button("Delete", studio.chosen_skill(ui) != nullptr, width)) delete_skill(ui, studio);
  file_row(ui, *sheet);
  const std::vector<io::Skill>& skills = sheet->skills();
  report::fact("skills", std::to_string(skills.size()));
  if (skills.size() > 8 || !search_.empty()) search_field("##Find a skill", search_, "Find a skill");
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < skills.size(); ++row) {
    if (matches(skills[row].name, search_)) rows.push_back(row);
  }
  begin_child("skills", {0, std::max<double>(end - ImGui::GetCursorPosY(), pt(40))});
  visible_rows(rows.size(), [&](std::size_t shown) {
    const std::size_t row = rows[shown];
    const std::optional<ShapeKind> kind = skills[row].fields.kind;
    if (list_row(static_cast<int>(row), skills[row].name, row == studio.skill,
                 kind ? info_of(*kind).name : "")) {
      ui.later([&ui, &studio, row] { choose(ui, studio, row); });
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && row == studio.skill) {
      ui.later([&] { cast_skill(ui, studio); });
    }
  });
  ImGui::EndChild();
}

void SkillPage::inspector(Ui& ui, StudioState& studio) {
  const io::Skill* skill = studio.chosen_skill(ui);
  section(skill != nullptr ? skill->name : "No skill");
  if (skill == nullptr) {
    hint("A skill's fields show here, with what a stencil would get wrong about it.");
    return;
  }
  assessment_rows(studio);
  if (skill->fields.kind && !info_of(*skill->fields.kind).flat) {
    hint("No stencil is baked for this shape: the approximate algorithms answer it as exact does.");
  } else if (!studio.subject()) {
    hint(skill->fields.kind == ShapeKind::stencil
             ? "The scene lacks its stencil. Import the file that has it."
             : "It leaves its shape or a size to its casts.");
  }
  ImGui::Spacing();
  if (primary_button("Cast it", true, -1)) ui.later([&] { cast_skill(ui, studio); });
  io::Skill edited = *skill;
  ImGui::PushID(static_cast<int>(studio.skill));
  if (skill_fields(ui, edited)) {
    ui.edit("Change skill", [row = studio.skill, edited](Scene& scene) { put_skill(scene, row, edited); });
  }
  ImGui::PopID();
  const auto others = sheet_of(ui)->other_columns(studio.skill);
  if (!others.empty()) section("Your other columns");
  for (const auto& [name, value] : others) value_row(elided(name, pt(80)).c_str(), value);
}

void SkillPage::watch(Ui& ui) {
  const SkillSheet* sheet = sheet_of(ui);
  if (sheet == nullptr || since_look_.ms() < look_interval_ms) return;
  since_look_ = {};
  if (!stamp_.changed(sheet->file().path)) return;
  if (ui.message() && ui.message()->text == complaint_) ui.dismiss_message();
  const bool read = ui.attempt([&] {
    const std::optional<io::TextFile> theirs = sheet->changed_file();
    if (!theirs) return;
    io::Notices unused;
    io::read_skills(*theirs, sheet->conventions(), unused);
    reload(ui, *theirs);
  });
  if (read) return;
  complaint_ = "The skill table stays as it was: " + ui.message()->text;
  ui.complain(complaint_);
}

void SkillPage::add_actions(Ui& ui, StudioState& studio, std::vector<Action>& actions, bool shown) {
  const std::string menu = "Scene/Skills";
  const SkillSheet* sheet = sheet_of(ui);
  actions.push_back({menu, "Open a skill table…", "", [&] { ask_for_skills(ui, studio); }});
  actions.push_back({menu, "Save the skill table", "", [&] { save(ui); }, sheet != nullptr});
  actions.push_back({menu, "Save the skill table as…", "", [&] { save_as(ui); }, sheet != nullptr});
  actions.push_back({menu, "Revert the skill table to its file", "", [&] { revert(ui); },
                     sheet != nullptr && !sheet->file().path.empty()});
  actions.push_back({menu, "Close the skill table", "",
                     [&] { ui.edit("Close skills", [](Scene& scene) { scene.stencils.skills = nullptr; }); },
                     sheet != nullptr});
  const bool chosen = shown && studio.chosen_skill(ui) != nullptr;
  actions.push_back({"Edit/Skill", "Add a skill", "", [&] { add_skill(ui, studio); }});
  actions.push_back({"Edit/Skill", "Cast the skill", "T", [&] { cast_skill(ui, studio); }, chosen});
  actions.push_back({"Edit/Skill", "Delete the skill", "", [&] { delete_skill(ui, studio); }, chosen});
}

}  // namespace hitgrid::sandbox
