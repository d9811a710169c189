#pragma once

#include "analysis/live/stream_follower.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// Shows a recording that is being written. While it plays, each new part of the stream replaces the scene.
/// While it is paused the scene stays as it is, and the stream is still read and audited.
class LiveView {
 public:
  explicit LiveView(Ui& ui) : ui_(ui) {}

  /// Replaces the scene, as `Ui::open` does. Throws InputError.
  void follow(const ImportRequest& request);
  /// Between frames.
  void advance();
  /// Takes its height off the room, while there is a stream.
  void show_bar(Box& room);
  void add_actions(std::vector<Action>& actions);

  bool pause_on_fault = false;

 private:
  bool wants_part() const;
  void show_part(StreamPart part);
  void catch_up();
  void pause_if_fault_passed();
  void back_to_now();
  bool can_go_to_now() const;
  std::pair<std::string, Colour> state_words() const;
  std::string counts_sentence() const;
  std::vector<std::string> warnings() const;

  Ui& ui_;
  std::unique_ptr<StreamFollower> follower_;
  std::uint64_t scene_number_ = 0;  ///< Of the scene that `follow` opened.
  StreamStatus status_;
  std::optional<StreamPart> shown_;  ///< Without its scene.
  CellSize cell_;                    ///< Of that part.
  bool at_now_ = true;
  bool returning_ = false;  ///< To now, as soon as a new part comes.
  Camera view_at_now_;
  double passed_fault_ = -unbounded;  ///< The moment of the latest that has been played or gone past.
};

}  // namespace hitgrid::sandbox
