#pragma once

#include "io/encounter/agent_columns.hpp"
#include "io/encounter/tracks.hpp"

namespace hitgrid::io {

/// Reads a sample from a row of tracks, or from a recording's line.
struct SampleColumns {
  SampleColumns(const TableReader& table, const Conventions& conventions)
      : agent(table), time(table.column("time")), mark(table.column("mark")), steps(conventions.steps) {}

  /// Warns of the first mark that it does not know.
  TrackSample read(const TableReader& table, Notices& notices);

  AgentColumns agent;
  Column time, mark;
  bool steps;
  bool warned_of_mark = false;
};

}  // namespace hitgrid::io
