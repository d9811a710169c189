#pragma once

#include <fmt/format.h>

#include <array>
#include <random>
#include <string>

namespace hitgrid::test {

/// Agents that walk, jump and leave, among casts of every timing and the door 12. No cast hits, so every true
/// hit is a fault.
inline std::string random_recording(int ticks) {
  std::mt19937 random(3);
  std::string text;
  for (int tick = 0, cast = 0; tick < ticks; ++tick) {
    if (tick % 5 == 0)
      text += fmt::format(R"({{"type":"wall","time":{},"id":12,"open":{}}})"
                          "\n",
                          tick / 4.0, tick % 10 == 0);
    for (int line = 0; line < 50; ++line) {
      const char* const mark = std::array{"jump", "gone", "", "", "", "", ""}.at(random() % 7);
      text += fmt::format(R"({{"type":"agent","time":{},"id":"m{}","x":{},"y":{},"mark":"{}"}})"
                          "\n",
                          tick / 4.0, line % 40, line % 40 * 4 + random() % 9, random() % 9, mark);
      if (tick < 4 || tick + 4 > ticks || random() % 20 != 0) continue;
      const char* const timing =
          std::array{"", "", R"(,"rewind":0.6)", R"(,"lands_after":0.3)"}.at(random() % 4);
      text += fmt::format(
          R"({{"type":"cast","time":{},"id":{},"shape":"circle","radius":9,"limit":3,"x":{},"y":4{}}})"
          "\n",
          tick / 4.0, ++cast, random() % 160, timing);
    }
  }
  return text;
}

}  // namespace hitgrid::test
