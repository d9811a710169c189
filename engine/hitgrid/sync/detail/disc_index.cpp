#include <hitgrid/sync/detail/agent_positions.hpp>
#include <hitgrid/sync/detail/disc_index.hpp>
#include <numeric>

namespace hitgrid::detail {
namespace {

constexpr std::size_t most_without_index = 64;
/// The index holds everything this much smaller, so that a sum of sizes stays within its limits.
constexpr double reduction = 0.125;
/// Widens each search past any rounding.
constexpr double search_slack = 1e-5;

}  // namespace

void DiscIndex::find(Vec2 centre, double inner, double outer, std::vector<std::uint32_t>& found) const {
  build();
  if (!ready_) {
    found.resize(count_());
    std::iota(found.begin(), found.end(), 0);
    return;
  }
  const double hole = (inner - search_slack) * reduction;
  const double radius = (outer + search_slack) * reduction;
  index_->query({hole > 0 ? Shape::ring(radius, hole) : Shape::circle(radius), centre * reduction}, found);
}

void DiscIndex::build() const {
  if (ready_ || count_() <= most_without_index) return;
  const std::scoped_lock lock(mutex_);
  if (ready_) return;
  std::vector<Disc> discs(count_());
  std::vector<std::uint8_t> present(discs.size());
  bool all_present = true;
  bool all_points = true;
  for (std::uint32_t number = 0; number < discs.size(); ++number) {
    const Disc disc = disc_(number);
    discs[number] = {disc.centre * reduction, disc.radius * reduction};
    present[number] = is_somewhere(disc.centre) ? 1 : 0;
    all_present &= is_somewhere(disc.centre);
    all_points &= disc.radius == 0;
  }
  if (!index_) index_.emplace();
  index_->assign(AgentArrays{.count = discs.size(),
                             .x = {&discs[0].centre.x, sizeof(Disc)},
                             .y = {&discs[0].centre.y, sizeof(Disc)},
                             .body = {all_points ? nullptr : &discs[0].radius, sizeof(Disc)},
                             .present = all_present ? nullptr : present.data()});
  most_discs_ = std::max(most_discs_, discs.size());
  built_lately_ = true;
  ready_ = true;
}

void DiscIndex::update(std::uint32_t number, Disc disc) {
  if (!ready_) return;
  if (!is_somewhere(disc.centre)) return index_->remove(number);
  index_->set(number, {disc.centre * reduction, disc.radius * reduction});
  most_discs_ = std::max<std::size_t>(most_discs_, number + 1);
}

void DiscIndex::trim() {
  if (!(ready_ || built_lately_) || is_wasteful(most_discs_, count_())) {
    index_.reset();
    ready_ = false;
    most_discs_ = 0;
  }
  built_lately_ = false;
}

std::size_t DiscIndex::memory_bytes() const {
  const std::scoped_lock lock(mutex_);
  return index_ ? index_->memory_bytes() : 0;
}

}  // namespace hitgrid::detail
