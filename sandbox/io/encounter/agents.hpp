#pragma once

#include <hitgrid/hits/cast.hpp>
#include <span>

#include "io/tables/conventions.hpp"
#include "io/text/id.hpp"
#include "io/text/text_file.hpp"

namespace hitgrid::io {

/// Two lists of one length, sorted by id.
struct AgentTable {
  std::vector<Id> ids;
  std::vector<Agent> agents;
};

AgentTable read_agents(const TextFile& file, const Conventions& conventions, Notices& notices);

/// `id,x,y,body,layers`, under the names that the conventions give them.
std::string write_agents(std::span<const Id> ids, std::span<const Agent> agents,
                         const Conventions& conventions = {});

}  // namespace hitgrid::io
