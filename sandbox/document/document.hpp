#pragma once

#include <deque>
#include <functional>

#include "document/scene.hpp"

namespace hitgrid::sandbox {

/// The open scene, the queue through which every edit reaches it, and its undo history.
class Document {
 public:
  /// `path` is empty for a scene that has no file yet.
  void open(Scene scene, std::string path = {});

  /// Puts a later part of a stream in the scene's place. Undo starts afresh, so that no old part is kept.
  void carry_on(Scene scene);

  /// Queues an edit, so `change` must own what it uses. Edits with one label within one gesture undo
  /// together.
  void edit(std::string label, std::function<void(Scene&)> change);
  /// An edit of A or B alone. It undoes and is saved like any other, but it is no work that could be lost,
  /// and it keeps the caption's answer.
  void choose_algorithms(std::string label, std::function<void(Scene&)> change);
  /// Applies the queue. An edit that throws InputError or breaks a limit is left out, and its reason
  /// returned.
  std::vector<std::string> apply_edits();
  bool has_edits() const { return !queue_.empty(); }
  void drop_edits() { queue_.clear(); }
  /// Call when no button is held and no field is being typed in.
  void end_gesture() { merging_ = false; }

  void undo();
  void redo();
  /// Empty when there is nothing to undo or redo.
  std::string undo_label() const { return undo_.empty() ? "" : undo_.back().label; }
  std::string redo_label() const { return redo_.empty() ? "" : redo_.back().label; }

  const std::shared_ptr<const Scene>& scene() const { return scene_; }
  const std::string& path() const { return path_; }
  bool unsaved() const { return content_ != saved_content_; }
  void mark_saved(std::string path);
  void mark_unsaved() { saved_content_.reset(); }

 private:
  struct Edit {
    std::string label;
    std::function<void(Scene&)> change;
    bool changes_content = true;
  };
  struct Version {
    std::string label;
    std::shared_ptr<const Scene> scene;
    std::uint64_t content = 0;
  };

  void swap_with_last(std::deque<Version>& from, std::deque<Version>& to);

  std::shared_ptr<const Scene> scene_ = std::make_shared<const Scene>();
  /// Versions that differ only in A and B share a number.
  std::uint64_t content_ = 0;
  std::uint64_t newest_content_ = 0;
  std::optional<std::uint64_t> saved_content_ = 0;
  std::string path_;
  std::vector<Edit> queue_;
  std::deque<Version> undo_;
  std::deque<Version> redo_;
  bool merging_ = false;
};

}  // namespace hitgrid::sandbox
