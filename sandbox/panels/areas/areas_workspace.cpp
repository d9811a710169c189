#include "panels/areas/area_layer.hpp"
#include "panels/workspace.hpp"
#include "world/areas/area_system.hpp"

namespace hitgrid::sandbox {
namespace {

class AreasWorkspace final : public Workspace {
 public:
  const char* name() const override { return "Areas"; }
  void list(Ui& /*ui*/) override {}
  void inspector(Ui& /*ui*/) override {}

  void draw_under(Ui& ui, Sketch& sketch, bool active) override {
    const auto& system = ui.world.system<AreaSystem>();
    if (system.map().areas().empty() || !ui.layer("Areas", true)) return;
    layer_.draw(sketch, system.indexed(),
                {.quiet = !active,
                 .hovered = ui.hovering ? system.map().innermost(ui.input.mouse) : no_area,
                 .mouse = ui.input.mouse});
  }

 private:
  AreaLayer layer_;
};

}  // namespace

std::unique_ptr<Workspace> make_areas_workspace() { return std::make_unique<AreasWorkspace>(); }

}  // namespace hitgrid::sandbox
