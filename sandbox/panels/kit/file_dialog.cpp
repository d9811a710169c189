#include "panels/kit/file_dialog.hpp"

#include <algorithm>
#include <filesystem>
#include <thread>
#include <utility>

#include "base/platform.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/system_dialog.hpp"
#include "panels/kit/text_input.hpp"
#include "panels/kit/widgets.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

namespace fs = std::filesystem;

}  // namespace

void FileDialog::ask(FileRequest request, const std::string& folder) {
  if (system_answer_.valid()) return;
  request_ = std::move(request);
  open_ = focus_name_ = true;
  name_ = request_.save_as.value_or("");
  agreed_to_replace_.clear();
  std::error_code failed;
  enter(fs::is_directory(folder, failed) ? folder : fs::current_path(failed).string());
  // A test that drives the window cannot see into another program's.
  SystemDialog dialog = report::enabled() ? nullptr : system_dialog(request_, folder_);
  if (!dialog) return;
  // Detached, so that closing the sandbox does not wait for the dialog.
  std::packaged_task<std::optional<std::string>()> task(std::move(dialog));
  system_answer_ = task.get_future();
  std::thread(std::move(task)).detach();
}

void FileDialog::enter(const std::string& folder) {
  std::error_code failed;
  folder_ = platform::real_path(folder, failed);
  if (failed) folder_ = platform::full_path(folder);
  entries_.clear();
  for (fs::directory_iterator entry(folder_, failed), end; !failed && entry != end; entry.increment(failed)) {
    std::error_code unknown;
    const Entry found{entry->path().filename().string(), entry->is_directory(unknown)};
    const std::string extension = entry->path().extension().string();
    const bool wanted =
        std::any_of(request_.extensions.begin(), request_.extensions.end(), [&](const std::string& known) {
          return known.size() == extension.size() && matches(extension, known);
        });
    if (!found.name.starts_with('.') && (found.is_folder || wanted || request_.extensions.empty()))
      entries_.push_back(found);
  }
  problem_ = failed ? "This folder cannot be read: " + failed.message() : "";
  std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
    return std::tie(b.is_folder, a.name) < std::tie(a.is_folder, b.name);
  });
  entries_.insert(entries_.begin(), {"..", true});
}

std::optional<std::string> FileDialog::accept() {
  fs::path path = fs::path(folder_) / name_;
  std::error_code failed;
  focus_name_ = true;
  if (fs::is_directory(path, failed)) {
    name_ = request_.save_as.value_or("");
    enter(path.string());
    return std::nullopt;
  }
  if (request_.save_as && !path.has_extension()) path += fs::path(*request_.save_as).extension();
  const bool exists = fs::exists(path, failed);
  if (!request_.save_as && !exists) {
    problem_ = "There is no such file here.";
    return std::nullopt;
  }
  if (request_.save_as && exists && std::exchange(agreed_to_replace_, path.string()) != path.string()) {
    problem_ = path.filename().string() + " exists. Save again to replace it.";
    return std::nullopt;
  }
  return path.string();
}

std::optional<std::string> FileDialog::browse() {
  text(elided(folder_, ImGui::GetContentRegionAvail().x), palette::dim);
  std::optional<Entry> clicked;
  begin_child("files", {0, std::min(pt(280), ImGui::GetIO().DisplaySize.y / 2)});
  visible_rows(entries_.size(), [&](std::size_t index) {
    const Entry& entry = entries_[index];
    const std::string shown = icon(entry.is_folder ? Icon::folder : Icon::file) + "  " + entry.name;
    if (list_row(static_cast<int>(index), shown, entry.name == name_)) clicked = entry;
  });
  ImGui::EndChild();
  bool done = clicked && !clicked->is_folder && clicked->name == name_;
  if (clicked && clicked->is_folder) enter((fs::path(folder_) / clicked->name).string());
  if (clicked && !clicked->is_folder) name_ = clicked->name;

  if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  done |= text_input("##file name", "A name, or a whole path", name_,
                     ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (!problem_.empty()) paragraph(problem_, palette::error);
  done |= primary_button(request_.save_as ? "Save" : "Open", !name_.empty(), pt(90));
  ImGui::SameLine();
  if (button("Cancel", true, pt(90))) open_ = false;
  return done ? accept() : std::nullopt;
}

std::optional<std::string> FileDialog::poll_system_dialog() {
  if (system_answer_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
  std::optional<std::string> path = system_answer_.get();
  open_ = !path;  // If it could not run, our own browser takes over.
  return path == "" ? std::nullopt : path;
}

std::optional<std::string> FileDialog::show() {
  std::optional<std::string> path;
  if (system_answer_.valid()) {
    path = poll_system_dialog();
  } else if (!request_.title.empty() && begin_dialog(request_.title.c_str(), open_, 560)) {
    path = browse();
    if (path || !open_) ImGui::CloseCurrentPopup();
    end_dialog();
  }
  if (!path) return std::nullopt;
  open_ = false;
  folder_ = fs::path(*path).parent_path().string();
  return path;
}

}  // namespace hitgrid::sandbox
