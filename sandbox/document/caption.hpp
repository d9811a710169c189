#pragma once

#include <string>
#include <string_view>

namespace hitgrid::sandbox {

/// A line of a caption that begins with one of these holds only for the scene as it was opened.
inline constexpr std::string_view answer_prefix = "Right answer: ";
inline constexpr std::string_view finding_prefix = "Finding: ";

/// The caption without such lines.
std::string without_answers(std::string_view caption);

}  // namespace hitgrid::sandbox
