#pragma once

#include "panels/ui.hpp"
#include "simulation/step/schedule.hpp"

namespace hitgrid::sandbox {

/// A lane for each cast. A bar is dragged by its middle, its landing or its end, and a later bar sets the
/// repeat.
class TimelinePanel {
 public:
  void show(Ui& ui);

 private:
  struct Drag {
    double Schedule::* value = nullptr;
    double before = 0;
    double per_second = 1;  ///< Below 1 for the third use and later ones, which move by several repeats.
  };

  double x_of(double seconds) const;
  double x_of_step(std::int64_t step) const;
  double seconds_at(double x) const;
  void ruler(Ui& ui);
  void lane(Ui& ui, std::size_t index);
  std::optional<Drag> drag_at(const SceneCast& cast, std::span<const UseSteps> uses, double x) const;
  void handle_lane(Ui& ui, std::size_t index, std::span<const UseSteps> uses);

  double first_ = 0;  ///< The seconds in view.
  double span_ = 10;
  double left_ = 0;  ///< Where they are on screen.
  double width_ = 1;
  std::optional<Drag> drag_;
};

}  // namespace hitgrid::sandbox
