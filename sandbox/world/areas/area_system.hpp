#pragma once

#include "world/system.hpp"

namespace hitgrid::sandbox {

class AreaSystem final : public System {
 public:
  void update(const Scene& /*scene*/, Frame& /*frame*/, bool /*stepped*/, Profiler& /*profiler*/) override {}
  bool remembers(const Scene& /*scene*/) const override { return false; }
  std::unique_ptr<System> clone() const override { return std::make_unique<AreaSystem>(*this); }
  std::size_t memory_bytes() const override { return 0; }
};

}  // namespace hitgrid::sandbox
