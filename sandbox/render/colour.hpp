#pragma once

#include <array>
#include <cstdint>

namespace hitgrid::sandbox {

struct Colour {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  /// From 0xRRGGBB.
  static constexpr Colour rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
            static_cast<std::uint8_t>(hex), 255};
  }
  constexpr Colour faded(double opacity) const { return {r, g, b, static_cast<std::uint8_t>(a * opacity)}; }
  /// As Dear ImGui takes it.
  constexpr std::uint32_t packed() const {
    return r | g << 8 | b << 16 | static_cast<std::uint32_t>(a) << 24;
  }

  friend constexpr bool operator==(Colour, Colour) = default;
};

constexpr Colour blend(Colour from, Colour to, double share) {
  const auto mix = [share](int a, int b) { return static_cast<std::uint8_t>(a + (b - a) * share); };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}

/// The one theme. The verdicts' hues follow Okabe and Ito's set for colour-blind readers.
namespace palette {

inline constexpr Colour canvas = Colour::rgb(0x0F131A);
inline constexpr Colour panel = Colour::rgb(0x181D26);
inline constexpr Colour bar = Colour::rgb(0x1D232E);
inline constexpr Colour field = Colour::rgb(0x272F3D);
inline constexpr Colour border = Colour::rgb(0x303949);
inline constexpr Colour text = Colour::rgb(0xE2E7F0);
inline constexpr Colour dim = Colour::rgb(0x94A0B4);
inline constexpr Colour accent = Colour::rgb(0x5AA2F5);
inline constexpr Colour selected = Colour::rgb(0xF5E663);
inline constexpr Colour good = Colour::rgb(0x45C9A0);
inline constexpr Colour error = Colour::rgb(0xFF8A70);

inline constexpr Colour grid = Colour::rgb(0x8FA3C4);
inline constexpr Colour agent = Colour::rgb(0x5F6D85);
inline constexpr Colour both = Colour::rgb(0x62C3F7);
inline constexpr Colour missed = Colour::rgb(0xFFB020);
inline constexpr Colour extra = Colour::rgb(0xF57FC4);
inline constexpr Colour outline = Colour::rgb(0xF2F5FA);
inline constexpr Colour stencil = Colour::rgb(0x8C86F2);

/// For things that only need telling apart: areas, stages, lines of a chart.
inline constexpr std::array series{Colour::rgb(0x45C9A0), Colour::rgb(0x5AA2F5), Colour::rgb(0xFFB020),
                                   Colour::rgb(0xF57FC4), Colour::rgb(0xA59FFF), Colour::rgb(0xE9DE6A),
                                   Colour::rgb(0x7D8BA3), Colour::rgb(0xF08A5D)};

}  // namespace palette
}  // namespace hitgrid::sandbox
