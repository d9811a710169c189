#pragma once

#include "analysis/import/scene_opening.hpp"
#include "base/background.hpp"
#include "document/saving/recovery.hpp"
#include "panels/requests.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// The scene as it is on screen: with the step, the view and the selection as its opening.
Scene scene_on_screen(const Ui& ui);

/// Opening and saving scenes, asking before work is lost, and offering it back after a crash.
class SceneFiles {
 public:
  SceneFiles(Ui& ui, Requests& requests) : ui_(ui), requests_(requests) {}

  /// Starts keeping a copy of unsaved work in the folder, and offers any that a crash left there.
  void keep_copies_in(const std::string& folder);
  /// For an orderly exit, which leaves no copy behind.
  void forget_copy();

  /// False if the file is not a scene.
  bool open_file(const std::string& path);
  /// Waits for a scene whose log is being read. Throws InputError.
  void finish_opening();
  void add_actions(std::vector<Action>& actions, const std::function<void(const std::string&)>& open_any);
  /// Each frame.
  void show();

 private:
  /// A scene's file, while its log is read or looked for.
  struct Loading {
    std::shared_ptr<const io::TextFile> file;
    std::size_t digest = 0;
    std::optional<Leftover> leftover{};  ///< If it is one.
    LogAnswers answers{};
    std::optional<LostLogFile> lost{};
  };

  void start_opening(Loading loading);
  void take_opened(OpenedScene opened);
  void show_opening();
  void ask_for_log();
  void save_bundled();
  /// `then` runs once the scene is saved.
  void save(const std::function<void()>& then = {});
  void save_as(const std::function<void()>& then = {});
  void write(const std::string& path, const std::function<void()>& then);
  void ask_about_conflict();
  void ask_about_unsaved();
  void offer_recovery();
  void keep_copy();

  Ui& ui_;
  Requests& requests_;
  std::size_t on_disk_ = 0;  ///< A hash of the scene's file, as this window last read or wrote it.
  /// Present while the user is asked about a file that has changed since.
  std::optional<std::function<void()>> after_conflict_;
  std::optional<Loading> loading_;
  Background<OpenedScene> log_job_;
  /// The scene's origin, and the same with its files inside, once the user has asked for that.
  std::weak_ptr<const LogOrigin> bundled_from_;
  std::shared_ptr<const LogOrigin> bundled_;
  std::optional<Recovery> recovery_;
  std::optional<Leftover> leftover_;
  std::shared_ptr<const Scene> copied_;
  Stopwatch since_copy_;
  double copy_interval_ms_ = 0;
};

}  // namespace hitgrid::sandbox
