#include <fmt/format.h>

#include <algorithm>

#include "io/encounter/agent_columns.hpp"
#include "io/encounter/agents.hpp"
#include "io/tables/json_table.hpp"

namespace hitgrid::io {
namespace {

TableLayout agent_layout(Heights heights) {
  return {{"id", "x", "y"}, AgentColumns::names(heights), {"name", "team"}};
}

/// Reads the file again to find both lines, so that no agent has to carry its own.
[[noreturn]] void refuse_duplicate(const TextFile& file, const Conventions& conventions, Id id) {
  Notices repeated;
  TableReader table(file, agent_layout(Heights::ignored), conventions, repeated);
  const Column column = table.column("id");
  std::size_t first_line = 0;
  while (table.next()) {
    if (table.id(column) != id) continue;
    if (first_line != 0) break;
    first_line = table.line();
  }
  table.fail(column, fmt::format("duplicate id {}, first on line {}", to_text(id), first_line));
}

template <class Value>
void reorder(std::vector<Value>& values, const std::vector<std::pair<Id, Slot>>& order) {
  std::vector<Value> sorted;
  sorted.reserve(values.size());
  for (const auto& [id, row] : order) sorted.push_back(values[row]);
  values = std::move(sorted);
}

void sort_by_id(AgentTable& table) {
  std::vector<std::pair<Id, Slot>> order(table.ids.size());
  for (Slot row = 0; row < order.size(); ++row) order[row] = {table.ids[row], row};
  std::ranges::sort(order, {}, [](const auto& entry) { return entry.first; });
  reorder(table.ids, order);
  reorder(table.agents, order);
  if (!table.maps.empty()) reorder(table.maps, order);
  if (!table.labels.empty()) reorder(table.labels, order);
}

}  // namespace

AgentTable read_agents(const TextFile& file, const Conventions& conventions, Notices& notices,
                       Heights heights) {
  check_json_row_count(file, "agents");
  TableReader table(file, agent_layout(heights), conventions, notices);
  const AgentColumns columns(table);
  const std::size_t rows = table.expect_rows("agents");
  AgentTable result;
  result.ids.reserve(rows);
  result.agents.reserve(rows);
  while (table.next()) {
    result.ids.push_back(table.id(columns.id));
    result.agents.push_back(columns.read(table));
    if (columns.map) result.maps.push_back(table.map(columns.map));
    if (columns.name || columns.team) columns.read_labels(table, result.labels.emplace_back());
  }
  if (std::ranges::all_of(result.maps, &MapName::blank)) result.maps.clear();
  if (!std::ranges::is_sorted(result.ids)) sort_by_id(result);
  const auto twin = std::ranges::adjacent_find(result.ids);
  if (twin != result.ids.end()) refuse_duplicate(file, conventions, *twin);
  return result;
}

std::string write_agents(std::span<const Id> ids, std::span<const Agent> agents,
                         const Conventions& conventions, std::span<const MapName> maps) {
  const auto map_of = [&](std::size_t slot) { return slot < maps.size() ? maps[slot] : MapName(); };
  AgentRowWriter rows;
  for (std::size_t slot = 0; slot < agents.size(); ++slot) rows.include(agents[slot], map_of(slot));
  TableWriter table(rows.names(conventions));
  for (std::size_t slot = 0; slot < agents.size(); ++slot)
    rows.write(table, ids[slot], agents[slot], map_of(slot));
  return table.finish();
}

}  // namespace hitgrid::io
