#include <embree3/rtcore.h>

#include <algorithm>
#include <array>
#include <hitgrid/hits/agent_index.hpp>

#include "bench/tick/contender.hpp"

namespace hitgrid::bench {
namespace {

// Takes hitgrid's hits without walls, and keeps those in sight.
class SightPeer : public Contender {
 public:
  void update(const Frame& frame) final {
    if (!prepared_) prepare(*frame.walls);
    prepared_ = true;
    index_.assign(
        {frame.points.size(), {&frame.points[0].x, sizeof(Point)}, {&frame.points[0].y, sizeof(Point)}});
  }

  std::size_t answer(const Frame& frame) final {
    index_.query(frame.casts, open_hits_);
    seen_.clear();
    for (std::size_t cast = 0; cast < frame.casts.size(); ++cast) {
      add_seen(frame.casts[cast].position, open_hits_[cast], frame.points, seen_);
    }
    return seen_.size();
  }

 private:
  // The walls never change, so this is not timed.
  virtual void prepare(const Walls& walls) = 0;
  virtual void add_seen(Vec2 eye, std::span<const Slot> hits, std::span<const Point> points,
                        std::vector<Slot>& seen) = 0;

  bool prepared_ = false;
  AgentIndex index_;
  HitLists open_hits_;
  std::vector<Slot> seen_;
};

// Amanatides and Woo's walk, over one byte a tile.
class TileWalk final : public SightPeer {
  void prepare(const Walls& walls) override {
    const TileGrid& map = walls.find(0)->tiles;
    columns_ = static_cast<int>(map.columns());
    scale_ = 1 / map.tile().width;
    for (Cell tile; tile.y < map.rows(); ++tile.y) {
      for (tile.x = 0; tile.x < map.columns(); ++tile.x) solid_.push_back(map.solid(tile) ? 1 : 0);
    }
  }

  void add_seen(Vec2 eye, std::span<const Slot> hits, std::span<const Point> points,
                std::vector<Slot>& seen) override {
    for (const Slot slot : hits) {
      if (clear(eye * scale_, points[slot].vec() * scale_)) seen.push_back(slot);
    }
  }

  bool clear(Vec2 from, Vec2 to) const {
    const auto x = static_cast<int>(from.x);
    const auto y = static_cast<int>(from.y);
    const Vec2 run = to - from;
    const int step_x = run.x < 0 ? -1 : 1;
    const int step_y = run.y < 0 ? -columns_ : columns_;
    // Which border comes next, without a division.
    double lead = (run.x < 0 ? from.x - x : x + 1 - from.x) * std::abs(run.y) -
                  (run.y < 0 ? from.y - y : y + 1 - from.y) * std::abs(run.x);
    int tile = y * columns_ + x;
    for (int left = std::abs(static_cast<int>(to.x) - x) + std::abs(static_cast<int>(to.y) - y); left > 0;
         --left) {
      const bool sideways = lead < 0;
      tile += sideways ? step_x : step_y;
      lead += sideways ? std::abs(run.y) : -std::abs(run.x);
      if (solid_[tile] != 0) return false;
    }
    return true;
  }

  std::vector<std::uint8_t> solid_;
  int columns_ = 0;
  double scale_ = 1;
};

// Each long face of the map is an upright quad, and each cast's lines are one coherent stream.
class Embree final : public SightPeer {
  void prepare(const Walls& walls) override {
    const std::vector<WallEdge> edges = walls.edges_in(bounds_of(*walls.find(0)));
    RTCGeometry quads = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_QUAD);
    auto* corners = static_cast<std::array<float, 3>*>(rtcSetNewGeometryBuffer(
        quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 3 * sizeof(float), 4 * edges.size()));
    auto* numbers = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
        quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, 4 * sizeof(unsigned), edges.size()));
    for (unsigned corner = 0; corner < 4 * edges.size(); ++corner) {
      const Vec2 end = corner % 4 < 2 ? edges[corner / 4].from : edges[corner / 4].to;
      corners[corner] = {static_cast<float>(end.x), static_cast<float>(end.y),
                         (corner + 1) % 4 < 2 ? -1.0F : 2.0F};
      numbers[corner] = corner;
    }
    rtcCommitGeometry(quads);
    rtcAttachGeometry(scene_.get(), quads);
    rtcReleaseGeometry(quads);
    rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(scene_.get());
  }

  void add_seen(Vec2 eye, std::span<const Slot> hits, std::span<const Point> points,
                std::vector<Slot>& seen) override {
    const Point from{static_cast<float>(eye.x), static_cast<float>(eye.y)};
    rays_.clear();
    for (const Slot slot : hits) {
      rays_.push_back({.org_x = from.x,
                       .org_y = from.y,
                       .dir_x = points[slot].x - from.x,
                       .dir_y = points[slot].y - from.y,
                       .tfar = 1,
                       .mask = ~0U});
    }
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcOccluded1M(scene_.get(), &context, rays_.data(), static_cast<unsigned>(rays_.size()), sizeof(RTCRay));
    for (std::size_t hit = 0; hit < hits.size(); ++hit) {
      if (rays_[hit].tfar >= 0) seen.push_back(hits[hit]);
    }
  }

  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_{rtcNewDevice("threads=1"),
                                                                    rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
  std::vector<RTCRay> rays_;
};

}  // namespace

std::unique_ptr<Contender> make_tile_walk() { return std::make_unique<TileWalk>(); }
std::unique_ptr<Contender> make_embree() { return std::make_unique<Embree>(); }

}  // namespace hitgrid::bench
