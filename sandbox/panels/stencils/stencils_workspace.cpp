#include "panels/workspace.hpp"

namespace hitgrid::sandbox {
namespace {

class StencilsWorkspace final : public Workspace {
 public:
  const char* name() const override { return "Stencils"; }
  void list(Ui& /*ui*/) override {}
  void inspector(Ui& /*ui*/) override {}
};

}  // namespace

std::unique_ptr<Workspace> make_stencils_workspace() { return std::make_unique<StencilsWorkspace>(); }

}  // namespace hitgrid::sandbox
