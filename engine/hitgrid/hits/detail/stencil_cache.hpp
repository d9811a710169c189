#pragma once

#include <atomic>
#include <hitgrid/stencil/bake.hpp>
#include <memory>

namespace hitgrid::detail {

/// A shape baked in one facing.
struct BakedFacing {
  Shape shape;  ///< Its points are those below, since the caller's may be gone by the next cast.
  int facing = 0;
  CellSet cells;
  std::vector<Cell> list;  ///< The same cells in ascending order, where the cache keeps lists.
  std::vector<Vec2> points;
  BakedFacing* next = nullptr;
};

/// Bakes each facing of each shape when it is first cast. Readers take no lock, because nothing leaves the
/// cache while they may run: a full cache takes in no more, until `make_room` empties it.
class StencilCache {
 public:
  StencilCache(const BakeOptions& options, bool keeps_lists);
  StencilCache(const StencilCache&) = delete;
  StencilCache& operator=(const StencilCache&) = delete;
  ~StencilCache();

  /// Safe from many threads. If the cache is full, `overflow` owns the result.
  const BakedFacing& find(const Shape& shape, double facing, std::unique_ptr<BakedFacing>& overflow) const;
  /// No `find` may run meanwhile.
  void make_room();
  std::size_t memory_bytes() const;

 private:
  void clear();

  BakeOptions options_;
  bool keeps_lists_;
  mutable std::vector<std::atomic<BakedFacing*>> chains_;
  mutable std::atomic<std::size_t> bytes_ = 0;
  mutable std::atomic<std::size_t> count_ = 0;
};

}  // namespace hitgrid::detail
