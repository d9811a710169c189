#include <array>
#include <hitgrid/hits/agent_index.hpp>
#include <hitgrid/sync/detail/views.hpp>
#include <numeric>

namespace hitgrid::detail {
namespace {

/// Widens each search past any rounding. What it finds is then tested exactly.
constexpr double slack = 1e-5;

struct Motion {
  Vec2 was;
  Vec2 is;
  double step = 0;  ///< 0 only for an agent that has not moved this tick.
};

bool within(Vec2 a, Vec2 b, double radius) {
  return dot(a - b, a - b) <= (radius + tolerance) * (radius + tolerance);
}

bool drop(std::vector<Slot>& slots, Slot slot) {
  const auto found = std::ranges::find(slots, slot);
  if (found == slots.end()) return false;
  *found = slots.back();
  slots.pop_back();
  return true;
}

/// Whether a pair is within the radius follows from its positions, so no view is stored: only the *lingering*
/// pairs, who are in sight by the margin alone. Of each pair, the one that moved farther looks for the
/// change, which it finds in a ring around the edge of its view that is twice its own step wide each way.
class CircleViews final : public Views {
 public:
  CircleViews(double radius, double margin) : radius_(radius), margin_(margin) {}

  void insert(std::span<const Slot> slots, std::span<const Vec2> positions) override {
    motions_.resize(positions.size());
    present_.resize(positions.size());
    if (margin_ > 0) lingering_.resize(positions.size());
    for (const Slot slot : slots) {
      motions_[slot] = {positions[slot], positions[slot]};
      present_[slot] = 1;
    }
    update_index(slots);
  }

  void erase(std::span<const Slot> slots) override {
    for (const Slot slot : slots) {
      index_.remove(slot);
      present_[slot] = 0;
      if (margin_ == 0) continue;
      for (const Slot other : lingering_[slot]) drop(lingering_[other], slot);
      lingering_[slot].clear();
    }
  }

  void move(std::span<const Slot> slots, std::span<const Vec2> positions, EventLists& events) override {
    for (const Slot slot : slots) {
      Motion& motion = motions_[slot];
      motion.is = positions[slot];
      motion.step = distance(motion.was, motion.is) + slack;
    }
    for (const Slot slot : slots) {
      if (margin_ > 0) end_lingering(slot, events.left);
      // An agent that moved far loses those near its old place, whom only the old index can find.
      if (jumps(slot)) settle_pairs(slot, whole_view(motions_[slot].was), Look::for_leavers, events);
    }
    update_index(slots);
    for (const Slot slot : by_place(slots)) {
      const Motion& motion = motions_[slot];
      if (jumps(slot)) {
        settle_pairs(slot, whole_view(motion.is), Look::for_newcomers, events);
      } else {
        const Shape edge = Shape::ring(radius_ + 2 * motion.step, radius_ - 2 * motion.step);
        settle_pairs(slot, {edge, motion.is}, Look::for_both, events);
      }
    }
    for (const Slot slot : slots) motions_[slot] = {positions[slot], positions[slot]};
  }

  void in_view(Slot slot, std::vector<Slot>& seen) const override {
    const Vec2 position = motions_[slot].is;
    index_.query(whole_view(position), seen);
    std::erase_if(
        seen, [&](Slot other) { return other == slot || !within(position, motions_[other].is, radius_); });
    if (margin_ > 0) seen.insert(seen.end(), lingering_[slot].begin(), lingering_[slot].end());
  }

  Box bounds(Slot slot) const override { return Box{motions_[slot].is, motions_[slot].is}.grown(radius_); }

  std::size_t memory_bytes() const override {
    std::size_t bytes = index_.memory_bytes() + bytes_of(motions_, present_, lingering_, found_, ordered_);
    for (const std::vector<Slot>& others : lingering_) bytes += bytes_of(others);
    return sizeof *this + bytes;
  }

 private:
  enum class Look { for_leavers, for_newcomers, for_both };

  Cast whole_view(Vec2 position) const {
    return {Shape::circle(std::min(radius_ + slack, max_coordinate)), position};
  }

  /// Whether two circles are less to search than its ring, or the ring would be past the limits.
  bool jumps(Slot slot) const {
    const double step = motions_[slot].step;
    return 4 * step > radius_ || radius_ + 2 * step > max_coordinate;
  }

  void update_index(std::span<const Slot> changed) {
    if (changed.size() * 4 <= motions_.size()) {
      for (const Slot slot : changed) index_.set(slot, {motions_[slot].is});
      return;
    }
    index_.assign(AgentArrays{.count = motions_.size(),
                              .x = {&motions_[0].is.x, sizeof(Motion)},
                              .y = {&motions_[0].is.y, sizeof(Motion)},
                              .present = present_.data()});
  }

  /// Sorts the movers by a coarse grid, so that consecutive searches read the same memory.
  std::span<const Slot> by_place(std::span<const Slot> slots) {
    constexpr std::size_t side = 64;
    if (slots.size() < side * side) return slots;
    Box box;
    for (const Slot slot : slots) box.include(motions_[slot].is);
    const double scale = (side - 1) / std::max({box.size().x, box.size().y, slack});
    const auto tile = [&](Slot slot) {
      const Vec2 place = (motions_[slot].is - box.min) * scale;
      return static_cast<std::size_t>(place.y) * side + static_cast<std::size_t>(place.x);
    };
    std::array<std::uint32_t, side * side> ends{};
    for (const Slot slot : slots) ++ends[tile(slot)];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    ordered_.resize(slots.size());
    for (const Slot slot : slots) ordered_[--ends[tile(slot)]] = slot;
    return ordered_;
  }

  void end_lingering(Slot slot, PairList& left) {
    std::erase_if(lingering_[slot], [&](Slot other) {
      if (within(motions_[slot].is, motions_[other].is, radius_ + margin_)) return false;
      drop(lingering_[other], slot);
      left.add(slot, other);
      return true;
    });
  }

  void settle_pairs(Slot slot, const Cast& search, Look look, EventLists& events) {
    index_.query(search, found_);
    const Motion mine = motions_[slot];
    // Few of those found have crossed the edge, and which is unpredictable: sift them without branching.
    std::size_t crossed = 0;
    for (const Slot other : found_) {
      const Motion& theirs = motions_[other];
      const int mine_to_settle =
          int{theirs.step < mine.step} | (int{theirs.step == mine.step} & int{other < slot});
      const bool changed = within(mine.was, theirs.was, radius_) != within(mine.is, theirs.is, radius_);
      found_[crossed] = other;
      crossed += mine_to_settle & int{changed};
    }
    for (const Slot other : std::span(found_).first(crossed)) {
      if (within(mine.is, motions_[other].is, radius_)) {
        if (look != Look::for_leavers) come_within(slot, other, events.entered);
      } else if (look != Look::for_newcomers) {
        go_beyond(slot, other, events.left);
      }
    }
  }

  void come_within(Slot slot, Slot other, PairList& entered) {
    if (margin_ > 0 && drop(lingering_[slot], other)) {
      drop(lingering_[other], slot);
    } else {
      entered.add(slot, other);
    }
  }

  void go_beyond(Slot slot, Slot other, PairList& left) {
    if (margin_ > 0 && within(motions_[slot].is, motions_[other].is, radius_ + margin_)) {
      lingering_[slot].push_back(other);
      lingering_[other].push_back(slot);
    } else {
      left.add(slot, other);
    }
  }

  double radius_;
  double margin_;
  AgentIndex index_;
  std::vector<Motion> motions_;  ///< By slot, as are the next two.
  std::vector<std::uint8_t> present_;
  std::vector<std::vector<Slot>> lingering_;  ///< Empty without a margin.
  std::vector<Slot> found_;
  std::vector<Slot> ordered_;
};

}  // namespace

std::unique_ptr<Views> circle_views(double radius, double margin) {
  return std::make_unique<CircleViews>(radius, margin);
}

}  // namespace hitgrid::detail
