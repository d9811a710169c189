#pragma once

#include "analysis/log/log_search.hpp"
#include "panels/log/log_rows.hpp"

namespace hitgrid::sandbox {

/// The casts of a log by time, under filters of skill, caster and fault.
class LoggedCasts {
 public:
  void show(Ui& ui);

 private:
  void skill_field(const Ui& ui);
  void caster_field(const Ui& ui);

  CastFilter filter_;
  std::optional<CastFilter> applied_;
  LogChanges changes_, caster_changes_;
  std::vector<std::size_t> found_;
  std::optional<std::size_t> selected_, selected_row_;
  std::vector<std::pair<std::string, std::size_t>>
      skills_;  ///< These two are read only while their list is open.
  std::vector<std::pair<Slot, std::size_t>> casters_;
  TwoLineList rows_;
};

}  // namespace hitgrid::sandbox
