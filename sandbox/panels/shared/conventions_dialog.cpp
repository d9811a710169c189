#include "panels/shared/conventions_dialog.hpp"

#include "document/skill_sheet.hpp"
#include "io/text/pairs.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/words.hpp"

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

bool list_field(const char* label, std::vector<std::string>& items, const char* placeholder) {
  std::string words;
  for (const std::string& item : items) words += (words.empty() ? "" : "; ") + item;
  if (!text_field(label, words, placeholder)) return false;
  items.clear();
  for (const std::string_view item : split(words, ';')) {
    if (!item.empty()) items.emplace_back(item);
  }
  return true;
}

void wall_file_fields(Ui& ui) {
  io::WallOptions& options = ui.wall_request.options;
  std::string tile =
      options.tile ? exact_text(options.tile->width) + "x" + exact_text(options.tile->height) : "";
  if (text_field("Tile", tile, "the cell's size, or such as 32x16")) {
    ui.attempt([&] {
      options.tile = trimmed(tile).empty() ? std::nullopt : std::optional(io::parse_cell_size(tile));
    });
  }
  point_field("Walls at", options.at);
  list_field("Wall layers", options.layers, "of Tiled: collision; walls");
}

void conventions_dialog(Ui& ui, bool& open) {
  if (!begin_dialog("Your engine's conventions", open, 440)) return;
  hint("They hold for the tables, stencils and maps that you open from now on.");
  convention_fields(ui);
  section("Files of walls");
  wall_file_fields(ui);
  ImGui::Spacing();
  if (primary_button("Done", true, pt(90))) open = false;
  end_dialog();
}

}  // namespace hitgrid::sandbox
