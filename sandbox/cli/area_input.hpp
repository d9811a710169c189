#pragma once

#include <hitgrid/areas/area_map.hpp>

#include "cli/command.hpp"
#include "io/areas/area_file.hpp"
#include "io/tables/table_reader.hpp"

namespace hitgrid::cli {

/// The maps of every `--areas` file, after `--class` and `--map`.
class AreaInput {
 public:
  /// `more` follow the flags that this class reads.
  static std::vector<Flag> flags(std::vector<Flag> more);

  explicit AreaInput(Call& call);

  /// By name.
  const std::vector<AreaMap>& maps() const { return maps_; }
  /// How ids are spelt; its areas have moved into the maps.
  const io::AreaFile& source() const { return source_; }

  /// The map that a row of points or tracks names. A blank means the only map, if there is just one.
  /// A name that is not known gets a map without areas, and a notice.
  std::size_t map_of(const io::TableReader& table, io::Column column);
  const std::string& name_of(std::size_t map) const { return names_[map]; }

  /// Whether some area has a `min_z` or a `max_z`.
  bool has_heights() const { return has_heights_; }
  /// The optional columns of points and of tracks. Their elevation is read only if some area needs it.
  std::vector<std::string_view> point_columns() const;
  /// Nothing for a blank. Refuses it if some area's heights were unreadable.
  std::optional<double> elevation_of(const io::TableReader& table, io::Column column) const;

  /// The area's id, or a blank for `no_area`.
  void write_id(io::TableWriter& table, std::size_t map, AreaIndex area) const;
  /// `area,name,map`
  void write_area(io::TableWriter& table, std::size_t map, AreaIndex area) const;

 private:
  std::size_t add_map(const AreaMap& map, const std::string& name);

  io::Notices& notices_;
  io::AreaFile source_;
  std::vector<AreaMap> maps_;
  std::vector<std::string> names_;
  std::map<std::string, std::size_t, std::less<>> by_name_;
  std::size_t real_maps_ = 0;
  bool has_heights_ = false;
  AreaMap nowhere_;
};

}  // namespace hitgrid::cli
