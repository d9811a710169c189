#pragma once

#include <hitgrid/geometry/cell.hpp>
#include <thread>

#include "base/background.hpp"
#include "simulation/areas/indexed_map.hpp"

namespace hitgrid::sandbox {

/// Something worked out from a map and a cell size on another thread, since a large map can take seconds.
template <class Result>
class MapWork {
 public:
  using Cell = std::optional<CellSize>;
  using Work = Result (*)(const AreaMap&, Cell);

  explicit MapWork(Work work) : work_(work) {}

  /// Call each frame. True when the result for these has just come.
  bool update(const std::shared_ptr<const IndexedMap>& map, Cell cell) {
    if (Task wanted{map, cell}; wanted != wanted_) {
      wanted_ = std::move(wanted);
      outcome_ = {};
      busy_ = true;
    }
    if (!busy_) return false;
    const bool fresh = !job_.running();
    if (fresh) {
      started_ = wanted_;
      job_.start([work = work_, task = started_] { return work(task.first->map, task.second); });
    }
    auto outcome = job_.take();
    // A short wait, so that a small map is never seen without its result.
    for (int waited = 0; fresh && !outcome && waited < 10; ++waited) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      outcome = job_.take();
    }
    if (!outcome || started_ != wanted_) return false;
    outcome_ = std::move(*outcome);
    busy_ = false;
    return true;
  }

  bool busy() const { return busy_; }
  /// Null while busy, and after a `problem`.
  const Result* result() const { return outcome_.value ? &*outcome_.value : nullptr; }
  const std::string& problem() const { return outcome_.error; }

 private:
  using Task = std::pair<std::shared_ptr<const IndexedMap>, Cell>;

  Work work_;
  Task wanted_;
  Task started_;
  bool busy_ = false;
  typename Background<Result>::Outcome outcome_;
  Background<Result> job_;
};

}  // namespace hitgrid::sandbox
