#pragma once

#include <functional>
#include <span>

#include "io/encounter/encounter.hpp"
#include "io/encounter/skills.hpp"

namespace hitgrid::io {

/// What the rows of a casts file can refer to.
struct CastContext {
  const SkillTable* skills = nullptr;
  const StencilLibrary* stencils = nullptr;  ///< Searched before the presets.
  bool timed = false;                        ///< Each cast must have a `time`; otherwise times are ignored.
  /// Set if there are walls: that of the casts that leave `sight` blank.
  std::optional<Sight> sight;
  /// Asked only about a caster or a target of `-1` or `NULL`. Without it there are no agents.
  std::function<bool(Id)> has_agent{};
};

/// What those files and their flags give. `skills` are theirs, if they have any.
CastContext cast_context(const EncounterFiles& files, const SkillTable& skills);

/// Whether its hits depend on its own elevation and on the agents' heights.
bool needs_heights(const Cast& cast);

/// Sorted by id. Casters and targets are left as ids, for `link_casts`.
std::vector<CastRecord> read_casts(const TextFile& file, const CastContext& context,
                                   const Conventions& conventions, Notices& notices);

TableLayout cast_layout(bool timed);
/// What reads a cast from the table's current row. The arguments must outlive it.
std::function<CastRecord()> cast_row_reader(TableReader& table, const CastContext& context,
                                            const Conventions& conventions, Notices& notices);

/// The stencil of that name in `library`, which may be null, or else the preset. Throws an InputError that
/// lists the known names.
std::shared_ptr<const Stencil> find_stencil(std::string_view name, const StencilLibrary* library);

/// Writes the columns that some cast uses, with each skill's fields spelt out. Casters and targets come from
/// `caster_id` and `target_id`.
std::string write_casts(std::span<const CastRecord> casts, const Conventions& conventions = {},
                        bool timed = false);

}  // namespace hitgrid::io
