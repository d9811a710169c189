#pragma once

#include <bit>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/hits/detail/cast_block_kernels.hpp>
#include <hitgrid/hits/detail/eye_offsets.hpp>

namespace hitgrid::detail {

/// Angles are 32-bit fractions of a turn, so they wrap by overflow.
inline std::uint32_t as_binary_angle(double degrees) {
  const double modest = std::abs(degrees) < 1e6 ? degrees : normal_facing(degrees);
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(modest * (0x1p32 / 360)));
}

/// All that a block needs of a valid cast. A batch's second pass reads these, which are a sixth of the size.
/// The sizes are those of `CastColumns`.
struct CastSummary {
  Vec2 position;
  float outer, inner;
  std::uint32_t breadth;
  std::uint32_t facing;
  Slot caster;
  std::int16_t kind;  ///< That of its footprint, or `CastColumns::left_out`.
  bool filtered;      ///< It has filters of its own, or does not look from the ground.

  /// The casts come in no order, so it does not branch on their kind.
  [[gnu::always_inline]] void summarise(const Cast& cast, bool has_filters) {
    static constexpr std::array outers{&Shape::radius, &Shape::length};
    static constexpr std::array inners{&Shape::inner, &Shape::back};
    const Shape& shape = cast.shape;
    const bool bars = (shape.kind == ShapeKind::rect) | (shape.kind == ShapeKind::cross);
    const std::array breadths{as_binary_angle(shape.angle / 2),
                              std::bit_cast<std::uint32_t>(static_cast<float>(shape.width))};
    position = cast.position;
    outer = static_cast<float>(shape.*outers[bars ? 1 : 0]);
    inner = static_cast<float>(shape.*inners[bars ? 1 : 0]);
    breadth = breadths[bars ? 1 : 0];
    facing = as_binary_angle(cast.facing);
    caster = std::min<Slot>(cast.caster, max_count);
    kind = static_cast<std::int16_t>(is_plain(cast) ? static_cast<std::int32_t>(kernel_kind(shape))
                                                    : CastColumns::left_out);
    filtered = has_filters || cast.elevation != 0 || cast.sight == Sight::none;
  }
};

/// A few casts of a batch, planned together. Finding a small cast's rows takes as long as testing their
/// agents, unless vector instructions share that work among casts.
class CastBlock {
 public:
  static constexpr std::size_t most_grids = 4;

  /// Together the grids must hold every agent, and are not owned. Without any, it holds no cast.
  explicit CastBlock(std::span<const BlockGrid> grids) : grids_(grids) {}

  /// Takes up to `casts_per_block` of the casts, by their numbers.
  void plan(std::span<const CastSummary> casts, std::span<const std::uint32_t> numbers);

  /// The others must be answered one at a time.
  bool holds(std::size_t lane) const { return casts_.kind[lane] != CastColumns::left_out; }

  /// Whether it holds them all, and none is `filtered`.
  bool is_simple() const { return simple_; }

  /// Adds the cast's hits, but for the caster.
  void collect(std::size_t lane, const Cast& cast, const AgentStore& agents, HitBuffer& hits,
               Work& work) const;
  /// The same in two steps, for a loop over a simple block that does nothing else. `write_hits` needs that
  /// much room for all the casts together, and returns the end of the hits.
  std::size_t room_for_all() const { return places_.used * max_lanes + kernel_slack; }
  Slot* write_hits(std::size_t lane, const Cast& cast, const AgentStore& agents, KernelOutput out) const {
    Slot* const end = out.unsure;
    prefetch_output(out);
    for (std::size_t number = 0; number < grids_.size(); ++number) {
      const BlockGrid& grid = grids_[number];
      const BlockPlan& planned = plans_[number];
      if (planned.count[lane] == 0) continue;
      out = grid.kernels[casts_.kind[lane]].planned(
          planned.shapes, lane, *grid.entries, {&places_.all[planned.first[lane]], planned.count[lane]}, out);
    }
    return out.unsure == end ? out.sure : test_exactly(cast, {out.unsure, end}, agents, out.sure);
  }
  void count_all(Work& work) const;

  bool fits_offsets(std::size_t lane) const { return places_.vectors[lane] * max_lanes <= EyeOffsets::most; }
  /// As `collect`, with the hits' offsets from the cast's position, which the kernels have at hand.
  void collect(std::size_t lane, const Cast& cast, const AgentStore& agents, HitBuffer& hits, Work& work,
               EyeOffsets& offsets) const;

 private:
  // Where the casts after the next few will write.
  [[gnu::always_inline]] static void prefetch_output(KernelOutput out) {
    const auto ahead = reinterpret_cast<std::uintptr_t>(out.sure) + 1024;
    for (std::uintptr_t line = 0; line < 4; ++line) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the buffer, where no pointer may point.
      prefetch(reinterpret_cast<const void*>(ahead + 64 * line));
    }
  }
  static Slot* test_exactly(const Cast& cast, std::span<const Slot> unsure, const AgentStore& agents,
                            Slot* out);

  std::span<const BlockGrid> grids_;
  CastColumns casts_{};  // The kernels compute on lanes that are left out, too.
  std::array<BlockPlan, most_grids> plans_;
  VectorStarts places_;
  bool simple_ = false;
};

}  // namespace hitgrid::detail
