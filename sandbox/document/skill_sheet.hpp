#pragma once

#include "io/encounter/skills.hpp"
#include "io/tables/table_document.hpp"

namespace hitgrid::sandbox {

/// One version of a skill table that is being edited. A change gives a new one, or throws InputError.
class SkillSheet {
 public:
  /// `on_disk` is the file's text, if that is not `file`'s. An empty path is a table without a file yet.
  SkillSheet(const io::TextFile& file, const io::Conventions& conventions, io::Notices& notices,
             std::optional<std::string> on_disk = {});
  static SkillSheet open(const std::string& path, const io::Conventions& conventions, io::Notices& notices);
  static SkillSheet blank();

  const io::TextFile& file() const { return file_; }
  const io::Conventions& conventions() const { return document_.conventions(); }
  const io::TableDocument& document() const { return document_; }
  const io::SkillTable& table() const { return table_; }
  const std::vector<io::Skill>& skills() const { return table_.skills; }
  /// The user's own columns of a row, as name and value.
  std::vector<std::pair<std::string, std::string>> other_columns(std::size_t row) const;
  std::string unused_name(const std::string& wanted) const;

  /// A row past the last adds one.
  SkillSheet with_skill(std::size_t row, const io::Skill& skill) const;
  SkillSheet without_skill(std::size_t row) const;

  /// The file's text when it was last read or written.
  const std::string& on_disk() const { return *on_disk_; }
  bool unsaved() const { return file_.text != *on_disk_; }
  /// The file as it is now, if someone else has changed it. Nothing if it is gone.
  std::optional<io::TextFile> changed_file() const;
  /// That file with the unsaved edits made again on top of it.
  SkillSheet reloaded(const io::TextFile& theirs, io::Notices& notices) const;
  /// Refuses to write over a change that has not been taken in.
  void save() const;
  SkillSheet saved_as(const std::string& path) const;

 private:
  SkillSheet next_version(const io::TextFile& file) const;

  io::TextFile file_;
  io::TableDocument document_;
  io::SkillTable table_;
  /// All versions share it, because an undo does not change the file.
  std::shared_ptr<std::string> on_disk_;
};

/// Tells cheaply when a file may have changed.
class FileStamp {
 public:
  /// True at the first call, and whenever the path, its size or its time differs from the last call's.
  bool changed(const std::string& path);

 private:
  std::string stamp_;
};

/// As `io::parse_column_names` reads them.
std::string column_names_text(const io::Conventions& conventions);

}  // namespace hitgrid::sandbox
