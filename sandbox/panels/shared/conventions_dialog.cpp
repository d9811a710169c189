#include "panels/shared/conventions_dialog.hpp"

#include <algorithm>
#include "document/skill_sheet.hpp"
#include "io/text/pairs.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {

namespace {

/// A convention that is typed as its flag's value is. Left empty, it is `usual`.
void flag_field(Ui& ui, const char* label, std::string_view flag, std::string text, const char* placeholder,
                const char* usual) {
  if (!text_field(label, text, placeholder)) return;
  const auto convention = std::ranges::find(io::convention_flags(), flag, &io::ConventionFlag::name);
  ui.attempt([&] { convention->set(ui.conventions, trimmed(text).empty() ? usual : text); });
}

std::string time_unit_text(double ticks) {
  return ticks == 1     ? ""
         : ticks == 1e3 ? "ms"
         : ticks == 1e6 ? "us"
         : ticks == 1e9 ? "ns"
                        : "1/" + exact_text(ticks);
}

}  // namespace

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
  enum_field("Bodies", conventions.bodies, {"count in full", "do not count", "add to the reach"});
  const io::ExtraReach reach = conventions.extra_reach;
  flag_field(ui, "Extra reach", "--extra-reach",
             reach.caster       ? "caster"
             : reach.fixed != 0 ? exact_text(reach.fixed)
                                : "",
             "0, a number, or caster", "0");
  flag_field(ui, "Time unit", "--time-unit", time_unit_text(conventions.ticks_a_second),
             "s, ms, us, ns or 1/20", "s");
  enum_field("Motion", conventions.steps, {"straight between samples", "in steps"});
  bound_field("Max gap (s)", conventions.max_gap, unbounded, 0.1, 0);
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
