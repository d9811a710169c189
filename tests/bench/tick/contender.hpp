#pragma once

#include <memory>

#include "bench/tick/workload.hpp"

namespace hitgrid::bench {

class Contender {
 public:
  virtual ~Contender() = default;
  /// Brings the index up to date.
  virtual void update(const Frame& frame) = 0;
  /// Writes out every hit of the frame's casts, and returns how many there are.
  virtual std::size_t answer(const Frame& frame) = 0;
  /// 0 where it is not known.
  virtual std::size_t memory_bytes() const { return 0; }
};

/// For one cast at a time between single edits.
class LiveContender {
 public:
  virtual ~LiveContender() = default;
  virtual void apply(const EditScript::Edit& edit) = 0;
  virtual std::size_t answer(const Cast& cast) = 0;
};

/// A peer that answers one cast at a time, into one reused buffer.
class Peer : public Contender {
 public:
  std::size_t answer(const Frame& frame) final {
    hits_.clear();
    ends_.clear();
    for (const Cast& cast : frame.casts) {
      add_hits(frame, cast, hits_);
      ends_.push_back(hits_.size());
    }
    return hits_.size();
  }

 private:
  virtual void add_hits(const Frame& frame, const Cast& cast, std::vector<Slot>& hits) = 0;

  std::vector<Slot> hits_;
  std::vector<std::size_t> ends_;
};

std::unique_ptr<Contender> make_hitgrid();
std::unique_ptr<Contender> make_hitgrid_threads();
std::unique_ptr<Contender> make_hitgrid_stencil();
std::unique_ptr<Contender> make_boost_rtree();
std::unique_ptr<Contender> make_nanoflann();
std::unique_ptr<Contender> make_plain_grid();
std::unique_ptr<Contender> make_floor();
std::unique_ptr<Contender> make_tile_walk();
std::unique_ptr<Contender> make_embree();
std::unique_ptr<Contender> make_hitgrid_instances();
std::unique_ptr<Contender> make_plain_loop();

std::unique_ptr<LiveContender> make_live_hitgrid(const std::vector<Point>& points);
std::unique_ptr<LiveContender> make_live_boost_rtree(const std::vector<Point>& points);
std::unique_ptr<LiveContender> make_live_nanoflann(const std::vector<Point>& points);

}  // namespace hitgrid::bench
