#pragma once

#include "panels/ui.hpp"

/// What the lists of a log share.
namespace hitgrid::sandbox {

/// Tells a list when to ask its question again.
class LogChanges {
 public:
  /// Whether the scene or its faults have changed since the last call.
  bool take(const Ui& ui);

 private:
  std::weak_ptr<const Scene> scene_;
  std::uint64_t faults_ = 0;
};

struct RowWords {
  std::string first;
  std::string second;
  std::string note{};  ///< At the right of the second line.
  Colour colour = palette::dim;
};

/// A list of rows of two lines. Tests find a row by both lines, with a space between.
class TwoLineList {
 public:
  /// Returns the row that was clicked. The row `current` comes into view when it is of another cast than
  /// before, and not when a stream only shifts it.
  std::optional<std::size_t> show(const char* id, double height, std::size_t count,
                                  std::optional<std::size_t> current, io::Id current_cast,
                                  const std::function<RowWords(std::size_t)>& words_of);
  /// The next `show` scrolls to the current row, or else to the top.
  void start_over() { fresh_ = true; }

  bool stays_at_end = false;  ///< While it is scrolled to its end, rows that are added keep it there.

 private:
  std::optional<io::Id> revealed_;
  bool fresh_ = true;
  std::size_t count_ = 0;
};

/// Scrolls the list that has just begun, unless that row is in view.
void reveal_row(std::size_t row, double row_height);

}  // namespace hitgrid::sandbox
