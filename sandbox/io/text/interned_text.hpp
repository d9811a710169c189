#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace hitgrid::io {

/// Text that is kept once for the life of the program, so that it is as cheap to copy and compare as a
/// number, and means the same in every file and scene. Safe from many threads.
class InternedText {
 public:
  constexpr InternedText() = default;
  /// Texts are compared exactly.
  explicit InternedText(std::string_view text);

  constexpr bool blank() const { return number_ == 0; }
  const std::string& text() const;
  /// Different for each text, but not the same in every run.
  constexpr std::uint32_t number() const { return number_; }

  /// Blank comes first. The order of the rest is arbitrary, so sort by `text` for display.
  friend constexpr auto operator<=>(InternedText, InternedText) = default;

 private:
  std::uint32_t number_ = 0;
};

}  // namespace hitgrid::io
