#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "panels/kit/theme.hpp"
#include "render/sketch.hpp"

/// Text, buttons, rows and panes. Parameters of type `const char*` are our own labels, which also serve as
/// ids. Those of type `std::string_view` may be the user's names: they are only ever shown.
namespace hitgrid::sandbox {

void text(std::string_view words, Colour colour = palette::text);
/// Wrapped to the width of the panel.
void paragraph(std::string_view words, Colour colour = palette::text);
/// Small, dim and wrapped.
void hint(std::string_view words);
/// A hint that changes by itself. It takes at least `lines`, so that the controls below it stay in place.
void changing_hint(std::string_view words, int lines);
/// Set against the right of the column or panel.
void right_text(std::string_view words, Colour colour = palette::text);
/// Shortened with an ellipsis to fit the width, in the current font.
std::string elided(std::string_view words, double width);
double text_width(std::string_view words);
void draw_text(ImDrawList& list, Vec2 at, std::string_view words, Colour colour);
/// The heading of a group of rows.
void section(std::string_view title);
/// For the last item.
void tooltip(std::string_view words);

/// A `width` of -1 fills the row.
bool button(const char* label, bool enabled = true, float width = 0);
/// The one that a dialog suggests.
bool primary_button(const char* label, bool enabled = true, float width = 0);
bool icon_button(Icon which, const char* name, bool enabled = true);
/// A button that stays lit while `chosen`.
bool tab_button(const char* label, bool chosen, float width = 0);
/// The width of each of so many items that share the rest of the row.
float shared_width(int items);

/// A row of a list, with a dim note at its right. True when clicked.
bool list_row(int id, std::string_view name, bool selected, std::string_view note = {},
              Colour note_colour = palette::dim);
/// Calls `row` for only those of `count` equally tall rows that are in view.
void visible_rows(std::size_t count, const std::function<void(std::size_t)>& row);

/// The canvas's mark, or a line, as an item of the height of text.
void swatch(std::optional<Mark> mark, Colour colour);

/// A fixed pane of the window. End it with ImGui::End.
void begin_pane(const char* id, const Box& box, Colour ground, Vec2 padding_points,
                ImGuiWindowFlags flags = 0);

/// The menu that ImGui::OpenPopup opened; Escape closes it. If this returns true, end it with
/// ImGui::EndPopup.
bool begin_popup(const char* id);

/// A menu, a drop-down list or a dialog.
bool popup_is_open();
/// Call at the end of a frame. A popup that nothing shows any more would keep the keys for ever.
void close_abandoned_popups();

/// A centred dialog, shown while `open`; Escape clears that. If this returns true, end it with `end_dialog`.
bool begin_dialog(const char* title, bool& open, double width_points);
void end_dialog();

/// A dialog with a button for each answer. Call it each frame until it returns one. The first is suggested,
/// and Escape gives the last.
std::optional<std::string_view> ask_question(const char* title, std::string_view words,
                                             const std::vector<const char*>& answers);

}  // namespace hitgrid::sandbox
