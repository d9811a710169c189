#include "panels/workspace.hpp"

namespace hitgrid::sandbox {
namespace {

class ProfileWorkspace final : public Workspace {
 public:
  const char* name() const override { return "Profile"; }
  void list(Ui& /*ui*/) override {}
  void inspector(Ui& /*ui*/) override {}
};

}  // namespace

std::unique_ptr<Workspace> make_profile_workspace() { return std::make_unique<ProfileWorkspace>(); }

}  // namespace hitgrid::sandbox
