#pragma once

#include "analysis/cases/log_import.hpp"
#include "base/background.hpp"
#include "panels/debug/import_preview.hpp"
#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// Reads the user's agents or log, casts and answers in their own conventions, with a preview that follows
/// every change.
class ImportDialog {
 public:
  void open();
  bool is_open() const { return open_; }
  /// Opens with the file in the place that its columns suggest. False if it is no table of ours.
  bool open_with(const Ui& ui, const std::string& path);
  void show(Ui& ui);

 private:
  void file_row(Ui& ui, const char* label, std::string ImportRequest::* path, const char* placeholder);
  static void wall_rows(Ui& ui);
  void take_project(const Ui& ui);
  void read_if_changed(Ui& ui);
  void show_result();

  bool open_ = false;
  ImportRequest request_;
  std::shared_ptr<const io::Project> project_;  ///< The last whose files `request_` took.
  std::optional<ImportRequest> read_;
  Background<Import> job_;
  Background<Import>::Outcome result_;
  ImportPreview preview_;
};

}  // namespace hitgrid::sandbox
