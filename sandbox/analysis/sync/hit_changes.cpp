#include "analysis/sync/hit_changes.hpp"

#include <algorithm>

namespace hitgrid::sandbox {

void HitChanges::set_truth(std::span<const Agent> agents, std::span<const Cast> casts, MapsInUse maps) {
  maps_ = std::move(maps);
  agents_.assign(agents.begin(), agents.end());
  casts_.assign(casts.begin(), casts.end());
  answer(true_hits_);
}

std::span<const HitChange> HitChanges::against(std::span<const Vec2> positions) {
  if (positions.size() != agents_.size()) throw InputError("there must be one position for each agent");
  for (std::size_t slot = 0; slot < agents_.size(); ++slot) agents_[slot].position = positions[slot];
  answer(server_hits_);

  changes_.clear();
  std::vector<Slot> differing;
  for (std::size_t cast = 0; cast < casts_.size(); ++cast) {
    differing.clear();
    std::ranges::set_symmetric_difference(true_hits_[cast], server_hits_[cast],
                                          std::back_inserter(differing));
    for (const Slot agent : differing) {
      changes_.push_back({cast, agent, std::ranges::binary_search(server_hits_[cast], agent)});
    }
  }
  return changes_;
}

void HitChanges::answer(HitLists& hits) {
  if (!casts_.empty()) index_.assign(agents_);
  QueryOptions options{.sorted = true};
  if (!maps_.agents.empty()) {
    options.accept = [&](std::size_t cast, Slot slot) {
      return io::maps_match(maps_.casts[cast], maps_.agents[slot]);
    };
  }
  index_.query(casts_, hits, options);
}

}  // namespace hitgrid::sandbox
