#pragma once

#include <hitgrid/hits/cast.hpp>

#include "io/encounter/labels.hpp"
#include "io/tables/heights.hpp"
#include "io/tables/table_header.hpp"
#include "io/tables/table_reader.hpp"
#include "io/tables/table_writer.hpp"

/// The columns that tables of agents and of tracks share.
namespace hitgrid::io {

struct AgentColumns {
  /// The optional ones, for a layout.
  static std::vector<std::string_view> names(Heights heights) {
    std::vector<std::string_view> names{"body", "layers", "map"};
    if (heights == Heights::read) names.insert(names.end(), {"elevation", "height"});
    return names;
  }

  explicit AgentColumns(const TableReader& table)
      : id(table.column("id")),
        x(table.column("x")),
        y(table.column("y")),
        body(table.column("body")),
        layers(table.column("layers")),
        map(table.column("map")),
        name(table.column("name")),
        team(table.column("team")),
        elevation(table.column("elevation")),
        height(table.column("height")) {}

  Agent read(const TableReader& table) const {
    Agent agent{table.point(x, y)};
    if (body && !table.blank(body)) agent.body = table.size(body);
    if (layers && !table.blank(layers)) agent.layers = table.bits(layers);
    if (elevation && !table.blank(elevation)) agent.elevation = table.coordinate(elevation);
    if (height && !table.blank(height)) agent.height = table.size(height);
    return agent;
  }

  /// A blank keeps what `labels` had.
  void read_labels(const TableReader& table, Labels& labels) const {
    if (name && !table.blank(name)) labels.name = table.label(name);
    if (team && !table.blank(team)) labels.team = table.label(team);
  }

  Column id, x, y, body, layers, map, name, team, elevation, height;
};

/// Writes `id,x,y,body,layers`, and those further columns that some agent needs.
struct AgentRowWriter {
  bool with_map = false;
  bool with_heights = false;

  /// Adds the columns that this agent needs.
  void include(const Agent& agent, MapName map) {
    with_map = with_map || !map.blank();
    with_heights = with_heights || agent.elevation != 0 || agent.height != 0;
  }

  std::vector<std::string> names(const Conventions& conventions = {}) const {
    std::vector<std::string> theirs{"id", "x", "y", "body", "layers"};
    if (with_map) theirs.emplace_back("map");
    if (with_heights) theirs.insert(theirs.end(), {"elevation", "height"});
    for (std::string& name : theirs) name = their_column(name, conventions);
    return theirs;
  }

  void write(TableWriter& table, Id id, const Agent& agent, MapName map) const {
    table.id(id).number(agent.position.x).number(agent.position.y).number(agent.body).integer(agent.layers);
    if (with_map) table.text(map.text());
    if (with_heights) table.number(agent.elevation).number(agent.height);
  }
};

}  // namespace hitgrid::io
