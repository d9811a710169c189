#pragma once

#include <hitgrid/hits/cast.hpp>
#include <hitgrid/io/conventions.hpp>
#include <hitgrid/io/id.hpp>
#include <hitgrid/io/text_file.hpp>
#include <span>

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
