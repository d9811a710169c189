#pragma once

#include "cli/command.hpp"

namespace hitgrid::cli {

/// `--project`, which every command takes.
Flag project_flag();

/// Adds to a call's `values` what its project sets, where the call leaves that out and has a use for it.
/// `known` are the command's flags.
void add_project_flags(const std::vector<std::string>& known,
                       std::map<std::string, std::vector<std::string>, std::less<>>& values);

}  // namespace hitgrid::cli
