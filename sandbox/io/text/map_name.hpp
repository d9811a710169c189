#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace hitgrid::io {

/// The map that an agent, a cast or a wall is on. Names are interned for the life of the program, so one is
/// as cheap to copy and compare as a number, and means the same in every file and scene.
class MapName {
 public:
  /// Blank, which matches every map.
  constexpr MapName() = default;
  /// Names are compared exactly. Safe from many threads.
  explicit MapName(std::string_view text);

  constexpr bool blank() const { return number_ == 0; }
  const std::string& text() const;

  /// Blank comes first. The order of the rest is arbitrary, so sort by `text` for display.
  friend constexpr auto operator<=>(MapName, MapName) = default;

 private:
  std::uint32_t number_ = 0;
};

/// Whether two things can meet: they are on one map, or either has none.
constexpr bool maps_match(MapName a, MapName b) { return a == b || a.blank() || b.blank(); }

}  // namespace hitgrid::io
