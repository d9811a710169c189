#pragma once

#include <array>
#include <hitgrid/hits/cast.hpp>
#include <hitgrid/walls/tile_grid.hpp>
#include <map>

#include "io/tables/table_reader.hpp"

namespace hitgrid::io {

/// What a row of skills or of casts may state or leave blank, in our conventions.
struct SkillFields {
  std::optional<ShapeKind> kind;
  std::array<std::optional<double>, shape_sizes.size()> sizes;  ///< In the order of `shape_sizes`.
  std::optional<double> range;
  std::optional<std::uint32_t> mask;
  std::optional<std::uint32_t> limit;
  std::optional<Id> target;
  std::string stencil;
  std::string points;  ///< Read as numbers only for a polygon; in other rows it may be anything.
  std::optional<double> lands_after;
  std::optional<double> above;
  std::optional<double> below;
  std::string sight;  ///< Without walls it may be anything.
  std::optional<Bodies> bodies{};
  std::optional<ExtraReach> extra_reach{};
  std::optional<double> facing_offset{};
  std::optional<double> forward_offset{};
  std::optional<double> speed{};
  std::optional<std::uint32_t> require_mask{};
  std::optional<std::uint32_t> exclude_mask{};

  /// The fields that a cast states, but for its target and stencil.
  static SkillFields of(const Cast& cast);

  /// Takes from `skill` each field that is blank here.
  void fill_from(const SkillFields& skill);
  /// Takes the game's rule where this states none.
  void fill_from(const Conventions& game);
  /// A cast at the origin, still without its target, its stencil or its caster's reach. Throws InputError if
  /// the shape or one of its sizes is blank or breaks a rule.
  Cast to_cast() const;
};

/// Reads those fields from the rows of a table.
class SkillColumns {
 public:
  /// For a layout: its optional columns, but for `shape`, and its occasional ones.
  static std::vector<std::string_view> names();
  static std::vector<std::string_view> occasional_names() {
    return {"points", "sight", "lands_after", "bodies", "speed"};
  }

  explicit SkillColumns(const TableReader& table);
  /// All but `speed` and `lands_after`, which are read only where they are used. Warns of the first value of
  /// `bodies` that it does not know.
  SkillFields read(const TableReader& table, const Conventions& conventions, Notices& notices);
  std::optional<double> read_speed(const TableReader& table) const;

 private:
  void read_rule(const TableReader& table, const Conventions& conventions, SkillFields& fields,
                 Notices& notices);

  Column shape_, range_, mask_, require_mask_, exclude_mask_, limit_, target_, stencil_, points_, above_,
      below_, sight_;
  Column bodies_, extra_reach_, facing_offset_, forward_offset_, speed_;
  bool warned_of_bodies_ = false;
  std::array<Column, shape_sizes.size()> sizes_;
};

/// A skill may leave sizes to its casts.
struct Skill {
  std::string name;
  SkillFields fields;
  std::size_t line = 0;
  /// Why its `speed` or its `lands_after` could not be read, for the first cast that needs it.
  std::string speed_fault{};
  std::string wind_up_fault{};
};

struct SkillTable {
  std::string path;
  std::vector<Skill> skills;                                  ///< In the file's order.
  std::map<std::string, std::size_t, std::less<>> positions;  ///< In `skills`, by name.

  /// Throws an InputError that lists the known names.
  const Skill& named(std::string_view name) const;
};

TableLayout skill_layout();
SkillTable read_skills(const TextFile& file, const Conventions& conventions, Notices& notices);

/// In any case, and under other common names such as `cone`. Throws an InputError that lists the shapes.
ShapeKind parse_shape(std::string_view name);
/// These two also take American spellings.
Sight parse_sight(std::string_view name);
TileLine parse_tile_line(std::string_view name);

}  // namespace hitgrid::io
