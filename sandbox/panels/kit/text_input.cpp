#include "panels/kit/text_input.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>
#include <vector>

#include "panels/kit/report.hpp"
#include "panels/kit/theme.hpp"

namespace hitgrid::sandbox {
namespace {

// In the box, each such character is a private-use one: the first, plus its place in `originals`.
constexpr char32_t first_stand_in = 0xE000;
constexpr std::size_t most_stand_ins = 0x1000;

std::vector<std::string>& originals() {
  static std::vector<std::string> all;
  return all;
}

std::string with_stand_ins(std::string_view text) {
  std::string held;
  for (auto at = text.begin(); at != text.end();) {
    const auto start = at;
    const bool valid = utf8::find_invalid(at, at + std::min<std::ptrdiff_t>(4, text.end() - at)) != at;
    const char32_t code = valid ? utf8::next(at, text.end()) : first_stand_in;
    if (!valid) ++at;
    const std::string letter(start, at);
    if (code <= 0xFFFF && code - first_stand_in >= most_stand_ins) {
      held += letter;
      continue;
    }
    const auto place = static_cast<std::size_t>(std::ranges::find(originals(), letter) - originals().begin());
    if (place == originals().size() && place < most_stand_ins) originals().push_back(letter);
    utf8::append(place < most_stand_ins ? first_stand_in + static_cast<char32_t>(place) : U'\uFFFD',
                 std::back_inserter(held));
  }
  return held;
}

std::string with_originals(std::string_view edited) {
  const std::string held = utf8::replace_invalid(std::string(edited));
  std::string text;
  for (auto at = held.begin(); at != held.end();) {
    const auto start = at;
    const std::size_t place = utf8::next(at, held.end()) - first_stand_in;
    text += place < originals().size() ? originals()[place] : std::string(start, at);
  }
  return text;
}

}  // namespace

bool text_input(const char* id, const char* placeholder, std::string& value, ImGuiInputTextFlags flags,
                ImGuiInputTextCallback callback, void* callback_data) {
  std::string held = with_stand_ins(value);
  const bool result = ImGui::InputTextWithHint(id, placeholder, &held, flags, callback, callback_data);
  const std::string name = id + 2;
  report::item(name);
  value = with_originals(held);
  want_glyphs(value);
  report::fact("field " + name, value);
  return result;
}

}  // namespace hitgrid::sandbox
