#include "panels/shared/fault_view.hpp"

#include <fmt/format.h>

#include "panels/shared/cast_list.hpp"

namespace hitgrid::sandbox {

void go_to_fault(Ui& ui, const LoggedFault& fault) {
  const std::optional<std::size_t> cast = cast_of(ui.scene(), fault);
  if (!cast) return ui.notify(fmt::format("{}. That cast is no longer kept.", fault.sentence()));
  ui.agent = ui.scene().slot_of(fault.agent);
  ui.followed_agent.reset();
  go_to_cast(ui, *cast, Framing::always);
}

}  // namespace hitgrid::sandbox
