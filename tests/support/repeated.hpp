#pragma once

#include <string>
#include <string_view>

namespace hitgrid {

inline std::string repeated(std::string_view part, int count) {
  std::string text;
  while (count-- > 0) text += part;
  return text;
}

}  // namespace hitgrid
