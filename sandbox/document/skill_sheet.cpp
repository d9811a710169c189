#include "document/skill_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/platform.hpp"
#include "document/skill_merge.hpp"
#include "io/encounter/skill_editing.hpp"

namespace hitgrid::sandbox {
namespace {

namespace fs = std::filesystem;

io::SkillTable quietly_read(const io::TextFile& file, const io::Conventions& conventions) {
  io::Notices repeated;  // The document has given the same ones.
  return io::read_skills(file, conventions, repeated);
}

}  // namespace

SkillSheet::SkillSheet(const io::TextFile& file, const io::Conventions& conventions, io::Notices& notices,
                       std::optional<std::string> on_disk)
    : file_(file),
      document_(file, io::skill_layout(), conventions, notices),
      table_(quietly_read(file, conventions)),
      on_disk_(std::make_shared<std::string>(std::move(on_disk).value_or(file.text))) {}

SkillSheet SkillSheet::open(const std::string& path, const io::Conventions& conventions,
                            io::Notices& notices) {
  SkillSheet sheet(io::read_text(path, conventions.encoding), conventions, notices);
  sheet.file_.path = platform::full_path(path);
  return sheet;
}

SkillSheet SkillSheet::blank() {
  io::Notices none;
  return {{"", "skill,shape\n"}, {}, none};
}

SkillSheet SkillSheet::next_version(const io::TextFile& file) const {
  io::Notices repeated;
  SkillSheet next({file_.path, file.text, file.encoding, file.byte_order_mark}, conventions(), repeated, "");
  next.on_disk_ = on_disk_;
  return next;
}

std::vector<std::pair<std::string, std::string>> SkillSheet::other_columns(std::size_t row) const {
  std::vector<std::string_view> ours = io::SkillColumns::names();
  ours.insert(ours.end(), {"skill", "shape"});
  if (skills().at(row).fields.kind == ShapeKind::polygon) ours.emplace_back("points");
  const io::SkillFields& fields = skills()[row].fields;
  if (fields.kind == ShapeKind::shot) ours.emplace_back("speed");
  if (fields.bodies) ours.emplace_back("bodies");
  if (fields.lands_after) ours.emplace_back("lands_after");
  std::vector<std::pair<std::string, std::string>> others;
  for (int index = 0; index < std::ssize(document_.header()); ++index) {
    if (std::ranges::any_of(ours,
                            [&](std::string_view name) { return document_.column(name).index == index; }))
      continue;
    others.emplace_back(document_.header()[index], document_.text(row, {index}));
  }
  return others;
}

std::string SkillSheet::unused_name(const std::string& wanted) const {
  std::string name = wanted;
  for (int number = 2; table_.positions.contains(name); ++number) name = fmt::format("{} {}", wanted, number);
  return name;
}

SkillSheet SkillSheet::with_skill(std::size_t row, const io::Skill& skill) const {
  io::TableDocument edited = document_;
  const bool added = row >= skills().size();
  io::edit_skill(edited, added ? edited.add_row() : row, added ? io::Skill{} : skills()[row], skill);
  SkillSheet next = next_version(edited.file());
  if (next.skills().size() != edited.rows()) {
    throw InputError(fmt::format("a row named {} would not be read as a skill", in_quotes(skill.name)));
  }
  return next;
}

SkillSheet SkillSheet::without_skill(std::size_t row) const {
  io::TableDocument edited = document_;
  if (row < edited.rows()) edited.remove_row(row);
  return next_version(edited.file());
}

std::optional<io::TextFile> SkillSheet::changed_file() const {
  std::error_code ignored;
  if (!fs::is_regular_file(file_.path, ignored)) return std::nullopt;
  io::TextFile now = io::read_text(platform::full_path(file_.path), conventions().encoding);
  if (now.text == *on_disk_) return std::nullopt;
  return now;
}

SkillSheet SkillSheet::reloaded(const io::TextFile& theirs, io::Notices& notices) const {
  SkillSheet next = next_version(theirs);
  if (unsaved()) next = next_version(merge_skills(next_version({"", *on_disk_}), *this, next, notices));
  *on_disk_ = theirs.text;
  return next;
}

void SkillSheet::save() const {
  if (changed_file()) io::fail({file_.path}, "it has changed since it was read, so it was not written over");
  io::write_atomically(file_.path, io::encode_text(file_));
  *on_disk_ = file_.text;
}

SkillSheet SkillSheet::saved_as(const std::string& path) const {
  io::write_atomically(path, io::encode_text(file_));
  SkillSheet moved = *this;
  moved.file_.path = platform::full_path(path);
  if (moved.file_.path != file_.path) moved.on_disk_ = std::make_shared<std::string>();
  *moved.on_disk_ = file_.text;
  return moved;
}

bool FileStamp::changed(const std::string& path) {
  std::error_code ignored;
  const auto time = static_cast<std::int64_t>(fs::last_write_time(path, ignored).time_since_epoch().count());
  const std::string now = fmt::format("{} {} {}", time, fs::file_size(path, ignored), path);
  return std::exchange(stamp_, now) != now;
}

std::string column_names_text(const io::Conventions& conventions) {
  std::string text;
  for (const auto& [ours, theirs] : conventions.columns) {
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", ours, theirs);
  }
  return text;
}

}  // namespace hitgrid::sandbox
