#include <array>
#include <hitgrid/areas/detail/outline_tree.hpp>
#include <hitgrid/geometry/random.hpp>
#include <utility>

namespace hitgrid::detail {

class OutlineTreeBuilder {
 public:
  explicit OutlineTreeBuilder(OutlineTree& tree) : tree_(tree) {}

  void build() {
    Parts parts;
    for (std::uint32_t outline = 0; outline < tree_.outlines_.size(); ++outline) {
      const std::size_t strokes = std::max<std::size_t>(tree_.outlines_[outline].edge_count(), 1);
      for (std::uint32_t edge = 0; edge < strokes; ++edge)
        parts.push_back({tree_.stroke_of({outline, edge}), {outline, edge}});
    }
    const auto count = static_cast<double>(parts.size());
    spare_ = std::min(12 * count, count + 4'000'000);
    add_node(std::move(parts), spare_);
    tree_.nodes_.shrink_to_fit();
    tree_.entries_.shrink_to_fit();
  }

 private:
  /// What is left of an entry in a node.
  struct Part {
    Stroke stroke;
    OutlineTree::Entry entry;
  };
  using Parts = std::vector<Part>;

  static constexpr std::size_t leaf_size = 12;
  static constexpr std::size_t sample_size = 48;
  /// A side may keep this share of the parts at most, which bounds the depth.
  static constexpr double largest_share = 0.95;

  /// The share of the pairs that are still together after a division: a half at best.
  static double pairs_left(const Divider& divider, std::span<const Stroke> sample) {
    double inside = 0;
    double outside = 0;
    for (const Stroke& stroke : sample) {
      const Side side = divider.side_of(stroke);
      inside += side != Side::outside ? 1 : 0;
      outside += side != Side::inside ? 1 : 0;
    }
    const auto count = static_cast<double>(sample.size());
    if (std::max(inside, outside) > largest_share * count) return unbounded;
    return (inside * inside + outside * outside) / (count * count);
  }

  /// The best of the two axes' medians and of a few strokes' own lines and curves.
  std::optional<Divider> choose_divider(const Parts& parts) {
    std::array<Stroke, sample_size> room;
    const std::span sample(room.data(), std::min(parts.size(), sample_size));
    for (std::size_t index = 0; index < sample.size(); ++index)
      sample[index] = parts[parts.size() > sample_size ? random_.below(parts.size()) : index].stroke;

    std::optional<Divider> best;
    double least = unbounded;
    const auto consider = [&](const Divider& divider) {
      const double left = pairs_left(divider, sample);
      if (left < least) best = divider;
      least = std::min(least, left);
    };
    for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}}) {
      const auto median = sample.begin() + std::ssize(sample) / 2;
      std::ranges::nth_element(sample, median, {},
                               [&](const Stroke& stroke) { return dot(axis, stroke.middle()); });
      consider({median->middle(), axis});
    }
    for (std::size_t tried = 0; tried < std::min<std::size_t>(parts.size() / 4, 16) && least > 0.62;
         ++tried) {
      const Stroke& stroke = sample[random_.below(sample.size())];
      if (stroke.curve != nullptr) consider(Divider(*stroke.curve));
      const Vec2 run = stroke.curve != nullptr ? stroke.curve->axis() : stroke.edge.to - stroke.edge.from;
      if (length(run) > tolerance) consider({stroke.middle(), left_of(run) * (1 / length(run))});
    }
    return best;
  }

  /// False if a side would keep too many parts, or both more than `most`.
  static bool divide(const Parts& parts, const Divider& divider, double most, Parts& inside, Parts& outside) {
    inside.clear();
    outside.clear();
    for (const Part& part : parts) {
      const Side side = divider.side_of(part.stroke);
      if (side == Side::both) {
        inside.push_back({divider.part_of(part.stroke, Side::inside), part.entry});
        outside.push_back({divider.part_of(part.stroke, Side::outside), part.entry});
      } else {
        (side == Side::inside ? inside : outside).push_back(part);
      }
    }
    const auto larger = static_cast<double>(std::max(inside.size(), outside.size()));
    return larger <= largest_share * static_cast<double>(parts.size()) &&
           static_cast<double>(inside.size() + outside.size()) <= most;
  }

  /// `budget` is how many entries its leaves may have in all, besides what is spare. Outlines that cross or
  /// coincide could otherwise fill any memory.
  void add_node(Parts parts, double budget) {
    const std::size_t node = tree_.nodes_.size();
    tree_.nodes_.emplace_back();
    Parts inside;
    Parts outside;
    // A sample can mislead, and a large leaf is dear.
    for (std::size_t worth = leaf_size; worth < parts.size(); worth *= 4) {
      const std::optional<Divider> divider = choose_divider(parts);
      if (!divider || !divide(parts, *divider, budget + spare_, inside, outside)) continue;
      parts = Parts();
      const auto kept = static_cast<double>(inside.size() + outside.size());
      spare_ -= std::max(kept - budget, 0.0);
      budget = std::max(kept, budget);
      const double inside_budget = budget * static_cast<double>(inside.size()) / kept;
      add_node(std::move(inside), inside_budget);
      tree_.nodes_[node] = {*divider, static_cast<std::uint32_t>(tree_.nodes_.size())};
      add_node(std::move(outside), budget - inside_budget);
      return;
    }
    spare_ += budget - static_cast<double>(parts.size());
    tree_.nodes_[node].first = static_cast<std::uint32_t>(tree_.entries_.size());
    tree_.nodes_[node].count = static_cast<std::uint32_t>(parts.size());
    for (const Part& part : parts) tree_.entries_.push_back(part.entry);
  }

  OutlineTree& tree_;
  Random random_{1};
  double spare_ = 0;
};

struct OutlineTree::Search {
  Vec2 point;
  double reach;
  std::size_t steps_left;
  std::vector<std::uint32_t>& found;
  double clear = unbounded;
};

OutlineTree::OutlineTree(std::span<const Outline> outlines) : outlines_(outlines) {
  OutlineTreeBuilder(*this).build();
}

Stroke OutlineTree::stroke_of(Entry entry) const {
  const Outline& outline = outlines_[entry.outline];
  return outline.curve() ? Stroke{&*outline.curve()} : Stroke{nullptr, outline.edge(entry.edge)};
}

std::span<const OutlineTree::Entry> OutlineTree::entries_of(const Node& leaf) const {
  return std::span(entries_).subspan(leaf.first, leaf.count);
}

void OutlineTree::each_meeting_pair(const std::function<bool(std::uint32_t, std::uint32_t)>& visit) const {
  const auto take_outline = [](std::span<const Entry>& rest) {
    std::size_t count = 1;
    while (count < rest.size() && rest[count].outline == rest.front().outline) ++count;
    return std::exchange(rest, rest.subspan(count)).first(count);
  };
  const auto meet = [&](std::span<const Entry> first, std::span<const Entry> second) {
    return std::ranges::any_of(first, [&](Entry one) {
      return std::ranges::any_of(second,
                                 [&](Entry other) { return may_meet(stroke_of(one), stroke_of(other)); });
    });
  };
  for (const Node& node : nodes_) {
    for (std::span<const Entry> rest = entries_of(node); !rest.empty();) {
      const std::span<const Entry> first = take_outline(rest);
      for (std::span<const Entry> others = rest; !others.empty();) {
        const std::span<const Entry> second = take_outline(others);
        if (meet(first, second) && !visit(first.front().outline, second.front().outline)) return;
      }
    }
  }
}

bool OutlineTree::descend(std::size_t node, Search& search) const {
  while (nodes_[node].outside != 0) {
    const double clearance = nodes_[node].divider.clearance(search.point);
    if (std::abs(clearance) > search.reach) {
      search.clear = std::min(search.clear, std::abs(clearance));
      node = clearance < 0 ? node + 1 : nodes_[node].outside;
    } else {
      if (!descend(node + 1, search)) return false;
      node = nodes_[node].outside;
    }
  }
  if (nodes_[node].count >= search.steps_left) return false;
  search.steps_left -= nodes_[node].count + 1;
  for (const Entry entry : entries_of(nodes_[node])) {
    if (!search.found.empty() && search.found.back() == entry.outline) continue;
    const double away = stroke_of(entry).least_distance(search.point);
    if (away <= search.reach) {
      search.found.push_back(entry.outline);
    } else {
      search.clear = std::min(search.clear, away);
    }
  }
  return true;
}

std::optional<double> OutlineTree::outlines_near(Vec2 point, double reach, std::size_t most_steps,
                                                 std::vector<std::uint32_t>& found) const {
  Search search{point, reach, most_steps, found};
  return descend(0, search) ? std::optional(search.clear) : std::nullopt;
}

std::size_t OutlineTree::memory_bytes() const {
  return nodes_.capacity() * sizeof(Node) + entries_.capacity() * sizeof(Entry);
}

}  // namespace hitgrid::detail
