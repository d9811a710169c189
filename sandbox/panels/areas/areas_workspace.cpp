#include "panels/workspace.hpp"

namespace hitgrid::sandbox {
namespace {

class AreasWorkspace final : public Workspace {
 public:
  const char* name() const override { return "Areas"; }
  void list(Ui& /*ui*/) override {}
  void inspector(Ui& /*ui*/) override {}
};

}  // namespace

std::unique_ptr<Workspace> make_areas_workspace() { return std::make_unique<AreasWorkspace>(); }

}  // namespace hitgrid::sandbox
