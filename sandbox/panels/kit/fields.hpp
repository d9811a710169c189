#pragma once

#include <cstdint>

#include "panels/kit/widgets.hpp"

/// Rows of a label and a value. Each returns true in a frame in which the user changed the value.
/// Typed values are taken on Enter or on leaving the field, so half a number is never applied.
namespace hitgrid::sandbox {

/// Starts such a row for a widget of your own. A label that begins with "##" is not shown and takes no room.
void field_label(const char* label);
void value_row(const char* label, std::string_view value, Colour colour = palette::text);

/// Dragging the label changes the value by `step` a pixel, within `least` and `most`. Typing is not limited.
bool number_field(const char* label, double& value, double step = 1, double least = -1e7, double most = 1e7);
/// Typing past `least` or `most` is refused.
bool whole_field(const char* label, std::int64_t& value, std::int64_t least, std::int64_t most);
/// A whole number that is shown as an empty field while it is `blank`, which means no filter.
bool filter_field(const char* label, std::uint32_t& value, std::uint32_t most, std::uint32_t blank,
                  const char* placeholder);
/// A bound that is shown as an empty field while it is `none`, which is an infinity.
bool bound_field(const char* label, double& value, double none, double step, double least = -1e7);
bool point_field(const char* label, Vec2& point);
bool text_field(const char* label, std::string& value, const char* placeholder = "");
/// Changes with every letter.
bool search_field(const char* label, std::string& value, const char* placeholder);
/// `shown` is the value in words.
bool slider_field(const char* label, double& value, double least, double most, std::string_view shown,
                  bool logarithmic = false);
bool check_field(const char* label, bool& value);
bool choice_field(const char* label, std::size_t& chosen, const std::vector<std::string>& options);

template <class Enum>
bool enum_field(const char* label, Enum& value, const std::vector<std::string>& options) {
  auto chosen = static_cast<std::size_t>(value);
  if (!choice_field(label, chosen, options)) return false;
  value = static_cast<Enum>(chosen);
  return true;
}

/// A drop-down list of your own rows. If it returns true, end it with ImGui::EndCombo.
bool begin_choice(const char* label, std::string_view shown);

/// Why something typed was refused, once; else empty. The shell shows it.
std::string take_field_complaint();

}  // namespace hitgrid::sandbox
