#include <algorithm>
#include <bit>
#include <hitgrid/hits/detail/stencil_cache.hpp>
#include <hitgrid/stencil/checks.hpp>

namespace hitgrid::detail {
namespace {

constexpr int chain_bits = 11;
constexpr std::size_t most_facings = 32'768;
constexpr std::size_t most_bytes = std::size_t{64} << 20;

std::size_t chain_of(const Shape& shape, int facing) {
  double blend = shape.radius + 3.1 * shape.inner + 5.3 * shape.angle + 7.7 * shape.length +
                 11.3 * shape.width + shape.back;
  for (const Vec2 point : shape.points) blend = 0.97 * blend + point.x + 1.7 * point.y;
  const std::uint64_t bits = std::bit_cast<std::uint64_t>(blend + 1) + static_cast<std::uint64_t>(facing);
  return ((bits ^ (bits >> 32)) * 0x9E37'79B9'7F4A'7C15) >> (64 - chain_bits);
}

}  // namespace

StencilCache::StencilCache(const BakeOptions& options, bool keeps_lists)
    : options_(options), keeps_lists_(keeps_lists), chains_(std::size_t{1} << chain_bits) {}

StencilCache::~StencilCache() { clear(); }

const BakedFacing& StencilCache::find(const Shape& shape, double facing,
                                      std::unique_ptr<BakedFacing>& overflow) const {
  const Shape key = without_unused_sizes(shape);
  const int number = info_of(key.kind).round ? 0 : facing_number(facing, options_.directions);
  std::atomic<BakedFacing*>& chain = chains_[chain_of(key, number)];
  for (const BakedFacing* baked = chain.load(std::memory_order_acquire); baked; baked = baked->next) {
    if (baked->facing == number && baked->shape == key) return *baked;
  }

  const double angle = facing_angle(number, options_.directions);
  overflow = std::make_unique<BakedFacing>();
  *overflow = {key, number, bake_facing(key, angle, options_.cell, options_.rule)};
  overflow->points.assign(key.points.begin(), key.points.end());
  overflow->shape.points = overflow->points;
  if (keeps_lists_) {
    overflow->list = overflow->cells.cells();
    std::sort(overflow->list.begin(), overflow->list.end());
  }
  if (count_ >= most_facings || bytes_ >= most_bytes) return *overflow;

  // Two threads may both add the same facing, which costs only its memory.
  BakedFacing* baked = overflow.release();
  ++count_;
  bytes_ += sizeof(BakedFacing) + baked->cells.runs().size_bytes() + baked->list.size() * sizeof(Cell) +
            key.points.size_bytes();
  baked->next = chain.load();
  while (!chain.compare_exchange_weak(baked->next, baked)) {
  }
  return *baked;
}

void StencilCache::make_room() {
  if (count_ >= most_facings || bytes_ >= most_bytes) clear();
}

void StencilCache::clear() {
  for (std::atomic<BakedFacing*>& chain : chains_) {
    std::unique_ptr<BakedFacing> baked(chain.exchange(nullptr));
    while (baked) baked.reset(baked->next);
  }
  count_ = 0;
  bytes_ = 0;
}

std::size_t StencilCache::memory_bytes() const { return bytes_ + chains_.size() * sizeof(chains_[0]); }

}  // namespace hitgrid::detail
