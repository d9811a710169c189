#include <algorithm>
#include <hitgrid/formation/detail/matching.hpp>
#include <numeric>
#include <vector>

namespace hitgrid::detail {
namespace {

constexpr std::size_t nobody = std::numeric_limits<std::size_t>::max();
constexpr double unreached = std::numeric_limits<double>::infinity();

/// The Hungarian method by shortest augmenting paths. Each slot has a price, and every seated member holds a
/// slot for which its cost less the price is least.
class Matcher {
 public:
  explicit Matcher(std::span<const Match> matches)
      : matches_(matches),
        price_(matches.size()),
        holder_(matches.size(), nobody),
        path_cost_(matches.size()),
        reached_from_(matches.size()),
        order_(matches.size()) {
    // Shifting all slots changes no answer, and large offsets would lose the differences to rounding.
    for (const Match& match : matches) march_ = march_ + (match.to - match.from);
    march_ = march_ * (1 / static_cast<double>(matches.size()));
    for (std::size_t member = 0; member < matches.size(); ++member) seat(member);
  }

  std::size_t holder(std::size_t slot) const { return holder_[slot]; }

 private:
  double reduced_cost(std::size_t member, std::size_t slot) const {
    const Vec2 way = matches_[slot].to - matches_[member].from - march_;
    return dot(way, way) - price_[slot];
  }

  /// Dijkstra's search from the newcomer to a free slot, then everyone on the path moves up.
  void seat(std::size_t newcomer) {
    std::ranges::fill(path_cost_, unreached);
    std::iota(order_.begin(), order_.end(), 0);
    std::size_t settled = 0;
    std::size_t slot = nobody;
    do {
      const std::size_t member = slot == nobody ? newcomer : holder_[slot];
      const double so_far = slot == nobody ? 0 : path_cost_[slot] - reduced_cost(member, slot);
      std::size_t nearest = settled;
      double least = unreached;
      for (std::size_t open = settled; open < order_.size(); ++open) {
        const std::size_t next = order_[open];
        const double cost = so_far + reduced_cost(member, next);
        if (cost < path_cost_[next]) {
          path_cost_[next] = cost;
          reached_from_[next] = slot;
        }
        if (path_cost_[next] < least) {
          least = path_cost_[next];
          nearest = open;
        }
      }
      std::swap(order_[settled], order_[nearest]);
      slot = order_[settled++];
    } while (holder_[slot] != nobody);

    for (std::size_t index = 0; index < settled; ++index) {
      price_[order_[index]] += path_cost_[order_[index]] - path_cost_[slot];
    }
    for (; reached_from_[slot] != nobody; slot = reached_from_[slot])
      holder_[slot] = holder_[reached_from_[slot]];
    holder_[slot] = newcomer;
  }

  std::span<const Match> matches_;
  Vec2 march_;
  std::vector<double> price_;
  std::vector<std::size_t> holder_;
  std::vector<double> path_cost_;
  std::vector<std::size_t> reached_from_;
  std::vector<std::size_t> order_;  ///< Settled slots first.
};

}  // namespace

void match_optimally(std::span<Match> matches) {
  if (matches.size() < 2) return;
  const std::vector<Match> before(matches.begin(), matches.end());
  const Matcher matcher(before);
  for (std::size_t slot = 0; slot < matches.size(); ++slot) {
    matches[slot].from = before[matcher.holder(slot)].from;
    matches[slot].member = before[matcher.holder(slot)].member;
  }
}

void untangle(std::span<Match> matches) {
  constexpr double rounding = 1e-12;  // Trades that gain less could go round in circles.
  std::vector<bool> unchecked(matches.size(), true);
  for (bool traded = true; traded;) {
    traded = false;
    for (std::size_t index = 0; index < matches.size(); ++index) {
      if (!unchecked[index]) continue;
      unchecked[index] = false;
      Match& match = matches[index];
      for (std::size_t other = 0; other < matches.size(); ++other) {
        const Vec2 start = matches[other].from - match.from;
        const Vec2 end = matches[other].to - match.to;
        if (dot(start, end) >= 0 || dot(start, end) >= -rounding * length(start) * length(end)) continue;
        std::swap(match.from, matches[other].from);
        std::swap(match.member, matches[other].member);
        unchecked[index] = unchecked[other] = traded = true;
      }
    }
  }
}

}  // namespace hitgrid::detail
