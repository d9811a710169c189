#include "render/team_colours.hpp"

#include <algorithm>

#include "base/words.hpp"

namespace hitgrid::sandbox {
namespace {

// Those farthest from the blue, orange and pink of the verdicts come first.
constexpr std::array<std::pair<std::string_view, Colour>, 8> team_palette{
    {{"green", Colour::rgb(0x5FCB6B)},
     {"purple", Colour::rgb(0xB58AFF)},
     {"red", Colour::rgb(0xF2605A)},
     {"teal", Colour::rgb(0x2FC9B0)},
     {"blue", Colour::rgb(0x6484FF)},
     {"yellow", Colour::rgb(0xD6CE5C)},
     {"white", Colour::rgb(0xD5DAE3)},
     {"orange", Colour::rgb(0xE08A4A)}}};

std::optional<Colour> colour_in_name(io::InternedText team) {
  const std::string key = name_key(team.text());
  for (const auto& [word, colour] : team_palette) {
    if (key.starts_with(word) || (key.starts_with("team") && key.ends_with(word))) return colour;
  }
  return std::nullopt;
}

}  // namespace

void TeamColours::update(const std::shared_ptr<const AgentSource>& source) {
  if (!source || source_.lock() == source) return;
  source_ = source;
  // Teams that name their colour choose first.
  for (const bool named : {true, false}) {
    io::InternedText last;
    for (Slot slot = 0; slot < source->size(); ++slot) {
      const io::InternedText team = source->labels_of(slot).team;
      if (team != last && !team.blank() && (!named || colour_in_name(team))) of(team);
      last = team;
    }
  }
}

std::optional<Colour> TeamColours::of(io::InternedText team) {
  if (team.blank()) return std::nullopt;
  if (const auto known = std::ranges::find(listed_, team, &Entry::first); known != listed_.end())
    return known->second;
  if (listed_.size() == team_palette.size()) return team_palette[team.number() % team_palette.size()].second;
  const auto is_free = [&](Colour colour) {
    return std::ranges::count(listed_, colour, &Entry::second) == 0;
  };
  std::optional<Colour> colour = colour_in_name(team);
  if (!colour || !is_free(*colour))
    colour =
        std::ranges::find_if(team_palette, [&](const auto& entry) { return is_free(entry.second); })->second;
  return listed_.emplace_back(team, *colour).second;
}

}  // namespace hitgrid::sandbox
