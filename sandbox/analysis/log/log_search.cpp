#include "analysis/log/log_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/log/log_words.hpp"
#include "base/words.hpp"

namespace hitgrid::sandbox {
namespace {

bool has_faults_wanted(std::span<const LoggedFault> own, CastFilter::Faults wanted) {
  const auto has = [&](FaultKind kind) { return std::ranges::count(own, kind, &LoggedFault::kind) > 0; };
  switch (wanted) {
    case CastFilter::Faults::some: return !own.empty();
    case CastFilter::Faults::missed: return has(FaultKind::missed);
    case CastFilter::Faults::extra: return has(FaultKind::extra);
    case CastFilter::Faults::none: return own.empty();
    case CastFilter::Faults::any: break;
  }
  return true;
}

std::string in_lower_case(std::string text) {
  for (char& letter : text)
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return text;
}

/// An agent's place in a list: those with names first.
struct AgentRank {
  bool inexact = false;
  bool nameless = false;
  std::string name;
  io::Id id;
  Slot slot = 0;

  AgentRank(const Scene& scene, Slot of)
      : name(in_lower_case(labels_of(scene, of).name.text())), id(scene.id_of(of)), slot(of) {
    nameless = name.empty();
  }
  friend auto operator<=>(const AgentRank&, const AgentRank&) = default;
};

}  // namespace

std::vector<std::size_t> find_casts(const Scene& scene, const FaultLog& faults, const CastFilter& filter) {
  const std::optional<Slot> caster = filter.caster ? scene.slot_of(*filter.caster) : std::nullopt;
  std::vector<std::pair<double, std::size_t>> found;
  for (std::size_t index = 0; index < scene.casts.size(); ++index) {
    const SceneCast& cast = scene.casts[index];
    if ((!filter.caster || cast.cast.caster == caster) && io::maps_match(filter.map, cast.map) &&
        (filter.skill.empty() || skill_of(cast) == filter.skill) &&
        (filter.faults == CastFilter::Faults::any || has_faults_wanted(faults.of_cast(cast), filter.faults)))
      found.emplace_back(cast.time.value_or(-unbounded), index);
  }
  if (!std::ranges::is_sorted(found)) std::ranges::sort(found);
  std::vector<std::size_t> places(found.size());
  std::ranges::transform(found, places.begin(), [](const auto& entry) { return entry.second; });
  return places;
}

std::vector<std::pair<std::string, std::size_t>> skills_cast(const Scene& scene) {
  std::map<std::string_view, std::size_t> counts;
  for (const SceneCast& cast : scene.casts) ++counts[skill_of(cast)];
  return {counts.begin(), counts.end()};
}

std::vector<std::pair<Slot, std::size_t>> casters_in(const Scene& scene) {
  std::map<Slot, std::size_t> counts;
  for (const SceneCast& cast : scene.casts) ++counts[cast.cast.caster];
  counts.erase(no_slot);
  std::set<AgentRank> ranks;
  for (const auto& entry : counts) ranks.emplace(scene, entry.first);
  std::vector<std::pair<Slot, std::size_t>> casters;
  casters.reserve(ranks.size());
  for (const AgentRank& rank : ranks) casters.emplace_back(rank.slot, counts[rank.slot]);
  return casters;
}

std::vector<Slot> find_agents(const Scene& scene, std::string_view query) {
  const std::string wanted = in_lower_case(std::string(trimmed(query)));
  const std::vector<std::string_view> words = split(wanted, ' ');
  std::vector<AgentRank> ranks;
  for (Slot slot = 0; slot < scene.agent_count(); ++slot) {
    if (scene.removed.contains(slot)) continue;
    AgentRank rank(scene, slot);
    if (!wanted.empty()) {
      const std::string id = in_lower_case(io::to_text(rank.id));
      const std::string all =
          fmt::format("{} {} {}", rank.name, id, in_lower_case(labels_of(scene, slot).team.text()));
      if (std::ranges::any_of(words,
                              [&](std::string_view word) { return all.find(word) == std::string::npos; }))
        continue;
      rank.inexact = rank.name != wanted && id != wanted;
    }
    ranks.push_back(std::move(rank));
  }
  if (!std::is_sorted(ranks.begin(), ranks.end())) std::sort(ranks.begin(), ranks.end());
  std::vector<Slot> slots(ranks.size());
  std::ranges::transform(ranks, slots.begin(), &AgentRank::slot);
  return slots;
}

std::vector<io::MapName> maps_in(const Scene& scene) {
  std::set<io::MapName> maps;
  auto note = [&, last = io::MapName()](io::MapName map) mutable {
    if (map != last && !map.blank()) maps.insert(last = map);
  };
  for (const SceneCast& cast : scene.casts) note(cast.map);
  for (const io::MapName map : scene.walls.set->named_maps()) note(map);
  if (scene.source && scene.source->has_maps()) {
    for (const io::Track& track : scene.source->tracks()) {
      for (const io::TrackSample& sample : track.samples) note(sample.map);
    }
    if (!scene.is_log()) {
      for (const io::MapName map : scene.source->encounter().maps) note(map);
    }
  }
  std::vector<io::MapName> sorted(maps.begin(), maps.end());
  std::ranges::sort(sorted, {}, [](const io::MapName& map) -> const std::string& { return map.text(); });
  return sorted;
}

}  // namespace hitgrid::sandbox
