#pragma once

#include <gtest/gtest.h>

#include <hitgrid/geometry/limits.hpp>
#include <string>
#include <string_view>

namespace hitgrid::test {

/// The message of the InputError that `action` throws, or "accepted".
template <class Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

/// Succeeds if `action` throws an InputError whose message holds `words`.
template <class Action>
::testing::AssertionResult refuses(const Action& action, std::string_view words) {
  const std::string message = error_of(action);
  if (message != "accepted" && message.find(words) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "expected: " << words << "\nbut got: " << message;
}

}  // namespace hitgrid::test
