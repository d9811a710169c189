#include "document/document.hpp"

#include <utility>

#include "document/caption.hpp"

namespace hitgrid::sandbox {
namespace {

// Each version holds its own list of casts, so a long log gets a shorter history.
std::size_t kept_versions(const Scene& scene) { return 10 + 990 / (1 + scene.casts.size() / 1000); }

}  // namespace

void Document::open(Scene scene, std::string path) {
  validate(scene);
  *this = {};
  scene_ = std::make_shared<const Scene>(std::move(scene));
  path_ = std::move(path);
}

void Document::carry_on(Scene scene) {
  scene_ = std::make_shared<const Scene>(std::move(scene));
  path_.clear();  // Save must not replace the part that was saved by another.
  undo_.clear();
  redo_.clear();
  queue_.clear();
  merging_ = false;
}

void Document::edit(std::string label, std::function<void(Scene&)> change) {
  queue_.push_back({std::move(label), std::move(change)});
}

void Document::choose_algorithms(std::string label, std::function<void(Scene&)> change) {
  queue_.push_back({std::move(label), std::move(change), false});
}

std::vector<std::string> Document::apply_edits() {
  std::vector<std::string> refusals;
  for (Edit& queued : std::exchange(queue_, {})) {
    auto next = std::make_shared<Scene>(*scene_);
    try {
      queued.change(*next);
      validate(*next);
    } catch (const InputError& error) {
      refusals.push_back(queued.label + ": " + error.what());
      continue;
    }
    next->followed = next->followed && has_same_log(*scene_, *next);
    if (!merging_ || undo_label() != queued.label)
      undo_.push_back({std::move(queued.label), scene_, content_});
    if (queued.changes_content) {
      content_ = ++newest_content_;
      next->caption = without_answers(next->caption);
    }
    while (undo_.size() > kept_versions(*next)) undo_.pop_front();
    redo_.clear();
    scene_ = std::move(next);
    merging_ = true;
  }
  return refusals;
}

void Document::swap_with_last(std::deque<Version>& from, std::deque<Version>& to) {
  if (from.empty()) return;
  to.push_back({from.back().label, std::exchange(scene_, from.back().scene),
                std::exchange(content_, from.back().content)});
  from.pop_back();
  queue_.clear();  // They were made against the version that just left.
  merging_ = false;
}

void Document::undo() { swap_with_last(undo_, redo_); }
void Document::redo() { swap_with_last(redo_, undo_); }

void Document::mark_saved(std::string path) {
  path_ = std::move(path);
  saved_content_ = content_;
  merging_ = false;
}

}  // namespace hitgrid::sandbox
