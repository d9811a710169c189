#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// Numbers as the panels show them.
namespace hitgrid::sandbox {

/// "12,345"
std::string grouped(double count);
/// "3 agents", "1 agent"
std::string counted(std::size_t count, std::string_view noun);
/// Three digits and a unit: "212 ns", "1.34 ms".
std::string duration_text(double ns);
/// "1.5 MB"
std::string bytes_text(double bytes);
/// "0%", "<0.1%", "4.2%", "33%"
std::string percent_text(double share);
/// All the digits that a person could have typed.
std::string exact_text(double value);
/// Six digits, or two decimals if that is more, with "≈" in front if some are left out.
std::string number_text(double value);
/// Has `number_text` give every digit.
void show_all_digits(bool all);
/// A message that the command line shares, with the window's words in place of its flags. With
/// `directions`, one about a convention also says where those are set.
std::string without_flags(std::string message, bool directions = true);
/// Whether every word of the query is in the text, ignoring the case of ASCII letters.
bool matches(std::string_view text, std::string_view query);
/// The last part of a path.
std::string file_name(std::string_view path);
/// "Radius" for "radius".
std::string capitalised(std::string_view word);

}  // namespace hitgrid::sandbox
