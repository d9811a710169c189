#pragma once

#include <hitgrid/hits/cast.hpp>
#include <span>

#include "io/encounter/labels.hpp"
#include "io/tables/conventions.hpp"
#include "io/tables/heights.hpp"
#include "io/text/id.hpp"
#include "io/text/map_name.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {

/// Lists of one length, sorted by id.
struct AgentTable {
  std::vector<Id> ids;
  std::vector<Agent> agents;
  std::vector<MapName> maps;   ///< Empty if no agent has one.
  std::vector<Labels> labels;  ///< The same.
};

AgentTable read_agents(const TextFile& file, const Conventions& conventions, Notices& notices,
                       Heights heights = Heights::ignored);

/// `id,x,y,body,layers[,map][,elevation,height]`, under the names that the conventions give them.
std::string write_agents(std::span<const Id> ids, std::span<const Agent> agents,
                         const Conventions& conventions = {}, std::span<const MapName> maps = {});

}  // namespace hitgrid::io
