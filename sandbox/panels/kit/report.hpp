#pragma once

#include <hitgrid/geometry/vec2.hpp>
#include <string>
#include <string_view>

/// What the window shows and where, for tests that drive it from outside. It is kept only when the
/// environment variable HITGRID_UI_REPORT names a file: a line for each entry, with a tab between name and
/// value.
namespace hitgrid::sandbox::report {

bool enabled();
void fact(std::string_view name, std::string_view value);
/// A place to click, in the window's units, listed as "@NAME".
void spot(std::string_view name, Vec2 screen);
/// The middle of the last item, if it is in view. The widgets do this under their labels.
/// One that can be used now, being enabled and under no menu or dialog, is also listed as "widget", with its
/// window, its name and its place.
void item(std::string_view name);
/// The same for a widget that is not the last item.
void widget(std::string_view name, Vec2 screen);
/// Adds each "window" from back to front, and writes the frame's entries if they changed.
void publish();

}  // namespace hitgrid::sandbox::report
