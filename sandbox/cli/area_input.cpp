#include "cli/area_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/progress.hpp"
#include "base/words.hpp"

namespace hitgrid::cli {
namespace {

io::AreaFile read_all(Call& call) {
  io::AreaFile all;
  std::map<std::string, std::string> owners;
  for (const std::string& path : call.texts("--areas")) {
    const io::Conventions& conventions = call.conventions();
    io::AreaFile file = io::read_areas(io::read_text(path, conventions.encoding), conventions, call.notices);
    if (file.areas.empty() && !file.from_tiled)
      call.notices.push_back(io::to_text(io::Place{path}) + ": the table has no areas");
    std::map<std::string, std::string> owned;
    for (Area& area : file.areas) {
      if (const auto owner = owners.find(area.map); owner != owners.end()) {
        io::fail({path}, fmt::format("the map {} is also in {}; give each map one file and a name of its own",
                                     in_quotes(area.map), owner->second));
      }
      owned.try_emplace(area.map, path);
      all.areas.push_back(std::move(area));
    }
    owners.merge(owned);
    all.hex_ids.merge(file.hex_ids);
    if (all.height_fault.empty()) all.height_fault = file.height_fault;
  }
  return all;
}

/// Keeps the areas whose field is one of the flag's values, if it has any.
void keep_chosen(std::vector<Area>& areas, const Call& call, const std::string& flag,
                 std::string Area::* field) {
  const std::vector<std::string> chosen = call.texts(flag);
  if (chosen.empty()) return;
  std::set<std::string> present;
  for (const Area& area : areas) present.insert(area.*field);
  for (const std::string& value : chosen) {
    if (present.contains(value)) continue;
    io::fail({flag}, fmt::format("no area has {}{}", in_quotes(value),
                                 present.empty() ? ""
                                                 : "; they have " + listed_in_quotes(std::vector(
                                                                        present.begin(), present.end()))));
  }
  std::erase_if(areas, [&](const Area& area) { return std::ranges::count(chosen, area.*field) == 0; });
}

}  // namespace

std::vector<Flag> AreaInput::flags(std::vector<Flag> more) {
  more.insert(more.begin(),
              {{"--areas", "FILE", "An area table or a Tiled map; repeat it for several maps", true, true},
               {"--map", "NAME", "Only this map", false, true},
               {"--class", "NAME", "Only areas of this class (Tiled's class or type)", false, true}});
  return more;
}

AreaInput::AreaInput(Call& call) : notices_(call.notices), source_(read_all(call)) {
  keep_chosen(source_.areas, call, "--map", &Area::map);
  keep_chosen(source_.areas, call, "--class", &Area::category);
  has_heights_ = std::ranges::any_of(source_.areas, io::has_heights);
  const Progress progress("indexing areas");
  for (const AreaMap& map : split_into_maps(std::exchange(source_.areas, {}))) add_map(map, map.name());
  real_maps_ = maps_.size();
}

std::size_t AreaInput::add_map(const AreaMap& map, const std::string& name) {
  maps_.push_back(map);
  names_.push_back(name);
  return by_name_[name] = maps_.size() - 1;
}

std::size_t AreaInput::map_of(const io::TableReader& table, io::Column column) {
  const std::string_view name = table.text(column);
  if (name.empty() && real_maps_ == 1) return 0;
  if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
  if (real_maps_ > 0 && maps_.size() == real_maps_) {
    const std::string known = listed_in_quotes(std::span(names_).first(real_maps_));
    if (!column) {
      io::fail({table.place().file},
               "add a map column, or choose with --map: the areas lie on the maps " + known);
    }
    notices_.push_back(
        fmt::format("{}: no area is on the map {}; rows on any map but {} are outside all areas",
                    io::to_text(table.place(column)), in_quotes(name), known));
  }
  return add_map(nowhere_, std::string(name));
}

std::vector<std::string_view> AreaInput::point_columns() const {
  if (has_heights_ || !source_.height_fault.empty()) return {"map", "elevation"};
  return {"map"};
}

std::optional<double> AreaInput::elevation_of(const io::TableReader& table, io::Column column) const {
  if (table.blank(column)) return std::nullopt;
  if (source_.height_fault.empty()) return table.coordinate(column);
  std::erase_if(notices_,
                [&](const std::string& notice) { return notice.starts_with(source_.height_fault); });
  throw InputError(source_.height_fault);
}

void AreaInput::write_id(io::TableWriter& table, std::size_t map, AreaIndex area) const {
  area == no_area ? table.blank() : table.id(source_.id_of(maps_[map].areas()[area]));
}

void AreaInput::write_area(io::TableWriter& table, std::size_t map, AreaIndex area) const {
  write_id(table, map, area);
  area == no_area ? table.blank() : table.text(maps_[map].areas()[area].name);
  table.text(names_[map]);
}

}  // namespace hitgrid::cli
