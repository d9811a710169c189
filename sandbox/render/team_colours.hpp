#pragma once

#include <vector>

#include "document/agent_source.hpp"
#include "render/colour.hpp"

namespace hitgrid::sandbox {

/// A colour for each team: the one in its name, as in "Red Team", or else the next that is free. A team keeps
/// its colour while a stream brings more.
class TeamColours {
 public:
  using Entry = std::pair<io::InternedText, Colour>;

  /// Takes in the teams of a source that is not the last one.
  void update(const std::shared_ptr<const AgentSource>& source);
  /// Nothing for a blank team.
  std::optional<Colour> of(io::InternedText team);
  /// In the order in which they came. Past the first few, colours repeat and teams are not listed.
  const std::vector<Entry>& listed() const { return listed_; }

 private:
  std::vector<Entry> listed_;
  std::weak_ptr<const AgentSource> source_;
};

}  // namespace hitgrid::sandbox
