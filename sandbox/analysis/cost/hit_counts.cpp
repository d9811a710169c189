#include "analysis/cost/hit_counts.hpp"

#include <map>
#include <numeric>

namespace hitgrid::sandbox {

HitCounts& HitCounts::operator+=(const HitCounts& other) {
  hits += other.hits;
  missed += other.missed;
  extra += other.extra;
  return *this;
}

CastGroup all_casts(const io::Encounter& encounter) {
  CastGroup group{"", std::vector<std::size_t>(encounter.casts.size())};
  std::iota(group.casts.begin(), group.casts.end(), std::size_t{0});
  return group;
}

std::vector<CastGroup> casts_by_skill(const io::Encounter& encounter) {
  std::map<std::string_view, std::vector<std::size_t>> by_name;
  for (std::size_t cast = 0; cast < encounter.casts.size(); ++cast)
    by_name[encounter.casts[cast].skill].push_back(cast);
  std::vector<CastGroup> groups;
  groups.reserve(by_name.size());
  for (auto& [name, casts] : by_name) groups.push_back({std::string(name), std::move(casts)});
  return groups;
}

HitCounts count_hits(std::span<const Slot> truth, std::span<const Slot> given) {
  std::size_t shared = 0;
  for (std::size_t a = 0, b = 0; a < truth.size() && b < given.size();) {
    const Slot right = truth[a];
    const Slot said = given[b];
    shared += right == said ? 1 : 0;
    a += right <= said ? 1 : 0;
    b += said <= right ? 1 : 0;
  }
  return {given.size(), truth.size() - shared, given.size() - shared};
}

HitCounts count_hits(const io::Answers& truth, const io::Answers& given, const CastGroup& group) {
  HitCounts sum;
  for (const std::size_t cast : group.casts) sum += count_hits(truth[cast], given[cast]);
  return sum;
}

HitCounts count_hits(const io::Answers& truth, const io::Answers& given) {
  HitCounts sum;
  for (std::size_t cast = 0; cast < truth.size(); ++cast) sum += count_hits(truth[cast], given[cast]);
  return sum;
}

}  // namespace hitgrid::sandbox
