#pragma once

#include <hitgrid/hits/cast.hpp>

#include "io/tables/table_header.hpp"
#include "io/tables/table_reader.hpp"
#include "io/tables/table_writer.hpp"

/// The columns that tables of agents and of tracks share.
namespace hitgrid::io {

struct AgentColumns {
  explicit AgentColumns(const TableReader& table)
      : id(table.column("id")),
        x(table.column("x")),
        y(table.column("y")),
        body(table.column("body")),
        layers(table.column("layers")),
        map(table.column("map")) {}

  Agent read(const TableReader& table) const {
    Agent agent{table.point(x, y)};
    if (body && !table.blank(body)) agent.body = table.size(body);
    if (layers && !table.blank(layers)) agent.layers = table.bits(layers);
    return agent;
  }

  Column id, x, y, body, layers, map;
};

/// Writes `id,x,y,body,layers`, and those further columns that some agent needs.
struct AgentRowWriter {
  bool with_map = false;

  std::vector<std::string> names(const Conventions& conventions = {}) const {
    std::vector<std::string> theirs{"id", "x", "y", "body", "layers"};
    if (with_map) theirs.emplace_back("map");
    for (std::string& name : theirs) name = their_column(name, conventions);
    return theirs;
  }

  void write(TableWriter& table, Id id, const Agent& agent, MapName map) const {
    table.id(id).number(agent.position.x).number(agent.position.y).number(agent.body).integer(agent.layers);
    if (with_map) table.text(map.text());
  }
};

}  // namespace hitgrid::io
