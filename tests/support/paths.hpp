#pragma once

#include <string>

namespace hitgrid::test {

/// The root of the checkout.
std::string source_folder();
/// The build tree; the programs are in its `bin`. HITGRID_TESTED_BUILD names another, such as that for
/// Windows.
std::string build_folder();

}  // namespace hitgrid::test
