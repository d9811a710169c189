#include "panels/shell/command_search.hpp"

#include <algorithm>

#include "panels/kit/text_input.hpp"
#include "panels/kit/widgets.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr int most_rows = 12;

std::string full_name(const Action& action) {
  const std::size_t slash = action.menu.rfind('/');
  return slash == std::string::npos ? action.label : action.menu.substr(slash + 1) + " › " + action.label;
}

int follow_arrow_keys(ImGuiInputTextCallbackData* data) {
  *static_cast<int*>(data->UserData) += data->EventKey == ImGuiKey_UpArrow ? -1 : 1;
  return 0;
}

}  // namespace

void CommandSearch::open() {
  open_ = true;
  query_.clear();
  chosen_ = 0;
}

void CommandSearch::show(Ui& ui, const std::vector<Action>& actions, Refusals& refusals) {
  if (!begin_dialog("Commands", open_, 520)) return;
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  bool run = text_input("##query", "Type a few letters", query_,
                        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory,
                        follow_arrow_keys, &chosen_);
  std::vector<const Action*> found;
  for (const Action& action : actions) {
    if (action.enabled && matches(action.menu + " " + action.label, query_) &&
        (query_.empty() || refusals.of(action).empty()))
      found.push_back(&action);
  }
  // The shortest name that has all the words is the likeliest to be meant.
  const auto rank = [&](const Action* action) {
    return std::pair{query_.empty() ? 0 : full_name(*action).size(), action};
  };
  std::sort(found.begin(), found.end(), [&](const Action* a, const Action* b) { return rank(a) < rank(b); });
  const int count = static_cast<int>(found.size());
  chosen_ = std::clamp(chosen_, 0, std::max(0, count - 1));

  begin_child("found", {0, most_rows * (ImGui::GetTextLineHeightWithSpacing() + pt(2))});
  const int first = std::max(0, chosen_ - most_rows + 1);
  for (int row = first; row < std::min(count, first + most_rows); ++row) {
    if (list_row(row, full_name(*found[row]), row == chosen_, found[row]->shortcut)) {
      chosen_ = row;
      run = true;
    }
  }
  if (found.empty()) hint("No command has those words.");
  ImGui::EndChild();
  if (run && count > 0) {
    ui.later(found[chosen_]->run);
    open_ = false;
    ImGui::CloseCurrentPopup();
  }
  end_dialog();
}

}  // namespace hitgrid::sandbox
