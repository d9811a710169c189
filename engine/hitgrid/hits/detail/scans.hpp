#pragma once

#include <hitgrid/hits/detail/resolved_cast.hpp>
#include <hitgrid/hits/detail/tasks.hpp>

/// The algorithms that need no index. Each adds the hits among a range of slots, but for the caster.
namespace hitgrid::detail {

using Scan = void (*)(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits);

void scan_reference(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits);
void scan_polar(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits);
void scan_dot(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits);
/// The cast's pose is already snapped, and its stencil gives the size of a cell.
void scan_snapped(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits);
void scan_cell_list(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits);
/// The stencil rule, by the stencil's own test.
void scan_cells(const ResolvedCast& resolved, const AgentStore& agents, Range slots, HitBuffer& hits);

inline Vec2 snapped(Vec2 point, CellSize size) { return centre_of(cell_of(point, size), size); }

}  // namespace hitgrid::detail
