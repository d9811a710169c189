#include "panels/workspace.hpp"

namespace hitgrid::sandbox {
namespace {

class MovementWorkspace final : public Workspace {
 public:
  const char* name() const override { return "Movement"; }
  void list(Ui& /*ui*/) override {}
  void inspector(Ui& /*ui*/) override {}
};

}  // namespace

std::unique_ptr<Workspace> make_movement_workspace() { return std::make_unique<MovementWorkspace>(); }

}  // namespace hitgrid::sandbox
