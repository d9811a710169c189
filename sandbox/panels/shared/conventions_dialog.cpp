#include "panels/shared/conventions_dialog.hpp"

#include "document/skill_sheet.hpp"
#include "panels/kit/fields.hpp"

namespace hitgrid::sandbox {

void convention_fields(Ui& ui) {
  io::Conventions& conventions = ui.conventions;
  enum_field("Angles", conventions.radians, {"degrees", "radians"});
  enum_field("Facing 0", conventions.zero,
             {"looks along +x", "looks along +y", "looks along -x", "looks along -y"});
  enum_field("Turning", conventions.clockwise, {"from +x towards +y", "clockwise, from +y towards +x"});
  enum_field("Ground", conventions.plane, {"whichever the file has", "x and y", "x and z"});
  enum_field("Matrices", conventions.y_down, {"y grows up the screen", "y grows down the screen"});
  enum_field("Diagonals", conventions.mirror_diagonals, {"are turned", "are mirrored"});
  if (std::string columns = column_names_text(conventions);
      text_field("Columns", columns, "ours=theirs: id=guid,x=pos_x")) {
    ui.attempt([&] {
      conventions.columns =
          columns.empty() ? decltype(conventions.columns){} : io::parse_column_names(columns);
    });
  }
  text_field("Encoding", conventions.encoding, "Unicode, or GBK, CP932, CP949…");
}

void conventions_dialog(Ui& ui, bool& open) {
  if (!begin_dialog("Your engine's conventions", open, 440)) return;
  hint("They hold for the tables, stencils and maps that you open from now on.");
  convention_fields(ui);
  ImGui::Spacing();
  if (primary_button("Done", true, pt(90))) open = false;
  end_dialog();
}

}  // namespace hitgrid::sandbox
