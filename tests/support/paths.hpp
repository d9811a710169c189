#pragma once

#include <string>

namespace hitgrid::test {

/// The root of the checkout.
std::string source_folder();
/// The build tree; the programs are in its `bin`.
std::string build_folder();

}  // namespace hitgrid::test
