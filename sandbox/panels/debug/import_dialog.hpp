#pragma once

#include "analysis/import/log_import.hpp"
#include "base/background.hpp"
#include "panels/debug/import_preview.hpp"
#include "panels/ui.hpp"

namespace hitgrid::sandbox {

/// Replaces the scene, as `Ui::open` does.
void open_import(Ui& ui, Import imported);

/// Reads the user's recording, or agents, casts and answers, in their own conventions, with a preview that
/// follows every change.
class ImportDialog {
 public:
  void open();
  bool is_open() const { return open_; }
  /// Opens with the file in the place that its columns suggest. False if it is no recording or table of ours.
  bool open_with(Ui& ui, const std::string& path);
  void show(Ui& ui);

 private:
  static void file_row(Ui& ui, const char* label, std::string ImportRequest::* path, const char* placeholder);
  static void wall_rows(Ui& ui);
  static void file_rows(Ui& ui);
  void read_if_changed(Ui& ui);
  void show_result();
  void close();

  bool open_ = false;
  std::optional<ImportRequest> read_;
  Background<Import> job_;
  Background<Import>::Outcome result_;
  ImportPreview preview_;
};

}  // namespace hitgrid::sandbox
