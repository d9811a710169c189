#include <cstdint>

#include "targets.hpp"

/// libFuzzer's entry. CMake names the target.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  hitgrid::fuzz::HITGRID_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
