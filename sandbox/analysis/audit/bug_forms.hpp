#pragma once

#include "analysis/answers/hit_case.hpp"

namespace hitgrid::sandbox {

/// One way in which a server's code can differ from the rule: a routine, and a change to what it is asked.
struct BugForm {
  std::string name;     ///< Forms of one bug share it.
  std::string subject;  ///< What to call it in a sentence.
  std::string summary;
  Routine routine;
  void (*edit)(HitCase&) = nullptr;
  bool is_body_rule = false;  ///< No bug, unless the game means to have another.
};

/// Each body rule, each known-wrong routine, and the other forms that bugs take in that kind of shape.
std::vector<BugForm> bug_forms_for(ShapeKind shape);

/// "bodies count only towards reach"
std::string_view words_for(Bodies bodies);

}  // namespace hitgrid::sandbox
