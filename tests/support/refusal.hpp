#pragma once

#include <gtest/gtest.h>

#include <hitgrid/geometry/limits.hpp>
#include <string_view>

namespace hitgrid::test {

/// Succeeds if `action` throws an InputError whose message holds `words`.
template <class Action>
testing::AssertionResult refuses(const Action& action, std::string_view words) {
  try {
    action();
  } catch (const InputError& error) {
    if (std::string_view(error.what()).find(words) != std::string_view::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "expected: " << words << "\nbut it said: " << error.what();
  }
  return testing::AssertionFailure() << "expected: " << words << "\nbut it was accepted";
}

}  // namespace hitgrid::test
