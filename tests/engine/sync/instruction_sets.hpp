#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace hitgrid {

/// Runs a check under each of the instruction sets that this processor has.
template <class Check>
void for_each_instruction_set(Check check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace hitgrid
