#pragma once

#include <hitgrid/hits/cast.hpp>

#include "io/tables/table_header.hpp"
#include "io/tables/table_reader.hpp"
#include "io/tables/table_writer.hpp"

namespace hitgrid::io {

/// The columns that tables of agents and of tracks share.
struct AgentColumns {
  explicit AgentColumns(const TableReader& table)
      : id(table.column("id")),
        x(table.column("x")),
        y(table.column("y")),
        body(table.column("body")),
        layers(table.column("layers")) {}

  Agent read(const TableReader& table) const {
    Agent agent{table.point(x, y)};
    if (body && !table.blank(body)) agent.body = table.size(body);
    if (layers && !table.blank(layers)) agent.layers = table.bits(layers);
    return agent;
  }

  static std::vector<std::string> names(const Conventions& conventions) {
    std::vector<std::string> theirs;
    for (const char* ours : {"id", "x", "y", "body", "layers"})
      theirs.push_back(their_column(ours, conventions));
    return theirs;
  }

  static void write(TableWriter& table, Id id, const Agent& agent) {
    table.id(id).number(agent.position.x).number(agent.position.y).number(agent.body).integer(agent.layers);
  }

  Column id, x, y, body, layers;
};

}  // namespace hitgrid::io
