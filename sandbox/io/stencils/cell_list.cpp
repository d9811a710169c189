#include <fmt/format.h>

#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/stencil/checks.hpp>
#include <map>

#include "io/stencils/formats.hpp"
#include "io/tables/table_reader.hpp"

namespace hitgrid::io::stencils {
namespace {

struct ListedCells {
  std::vector<CellRun> runs;
  Box span{{}, {}};
};

struct ListedStencil {
  std::string name;
  std::size_t line = 0;
  std::map<double, ListedCells> by_facing;
  std::string fault;
};

class CellListReader {
 public:
  CellListReader(const TextFile& file, const Conventions& conventions, Notices& notices)
      : table_(file, {.required = {"dx"}, .optional = {"dy", "dz", "facing", "stencil", "skill"}},
               conventions, notices),
        conventions_(conventions),
        notices_(notices),
        stem_(stem_of(file.path)),
        dx_(table_.column("dx")),
        dy_(rows_column()),
        facing_(table_.column("facing")),
        name_(table_.column(table_.column("stencil") ? "stencil" : "skill")) {
    if (!dy_) fail({file.path}, "the column dy is missing: a cell list has the columns dx and dy");
  }

  std::vector<ListedStencil> read() {
    std::optional<Place> blank_facing;
    bool has_facings = false;
    while (table_.next()) {
      has_facings |= !table_.blank(facing_);
      if (table_.blank(facing_) && !blank_facing) blank_facing = table_.place(facing_);
      ListedStencil& listed = stencil_of_row();
      if (!listed.fault.empty()) continue;
      try {
        add_row(listed);
      } catch (const InputError& error) {
        listed.fault = error.what();
      }
    }
    if (has_facings && blank_facing) {
      notices_.push_back(to_text(*blank_facing) + ": a blank facing means +y, and not that of the row above");
    }
    if (stencils_.empty()) stencils_.push_back({.name = stem_, .by_facing = {{straight_facing, {}}}});
    return std::move(stencils_);
  }

 private:
  Column rows_column() const {
    const Column dy = table_.column("dy");
    const Column dz = table_.column("dz");
    if (dy && dz && conventions_.plane == Plane::unstated) {
      table_.fail(dz,
                  "the file has both dy and dz; say which is on the ground with --plane xy or --plane xz");
    }
    return dz && (!dy || conventions_.plane == Plane::xz) ? dz : dy;
  }

  ListedStencil& stencil_of_row() {
    const std::string_view name = table_.blank(name_) ? stem_ : table_.text(name_);
    auto known = numbers_.find(name);
    if (known == numbers_.end()) {
      known = numbers_.emplace(name, stencils_.size()).first;
      stencils_.push_back({.name = std::string(name), .line = name_ ? table_.line() : 0});
    }
    return stencils_[known->second];
  }

  double facing_of_row() const {
    if (table_.blank(facing_)) return straight_facing;
    const double facing = normal_facing(conventions_.facing_in(table_.number(facing_)));
    // Radians cannot say 45 degrees exactly, and a drawing must still meet the quarter turns of the others.
    const double whole = std::round(facing);
    return conventions_.radians && std::abs(facing - whole) < 0.01 ? normal_facing(whole) : facing;
  }

  void add_row(ListedStencil& listed) const {
    const Vec2 offset{static_cast<double>(table_.integer(dx_)), static_cast<double>(table_.integer(dy_))};
    ListedCells& cells = listed.by_facing[facing_of_row()];
    cells.span.include(offset);
    const Vec2 size = cells.span.size() + Vec2{1, 1};
    if (std::max(size.x, size.y) > max_stencil_side || listed.by_facing.size() > max_facings) {
      at_place(table_.place(), [&] {
        check_facing_count(std::ssize(listed.by_facing));
        refuse_stencil_size(size.x, size.y);
      });
    }
    const auto dx = static_cast<std::int32_t>(offset.x);
    cells.runs.push_back({static_cast<std::int32_t>(offset.y), dx, dx});
  }

  TableReader table_;
  const Conventions& conventions_;
  Notices& notices_;
  std::string stem_;
  Column dx_;
  Column dy_;
  Column facing_;
  Column name_;
  std::vector<ListedStencil> stencils_;
  std::map<std::string, std::size_t, std::less<>> numbers_;
};

}  // namespace

StencilLibrary read_cell_list(const TextFile& file, const Conventions& conventions, Notices& notices) {
  StencilLibrary library;
  for (ListedStencil& listed : CellListReader(file, conventions, notices).read()) {
    library.entries.push_back(entry_from(listed.name, listed.line, [&] {
      if (!listed.fault.empty()) throw InputError(listed.fault);
      std::vector<Drawing> drawings;
      drawings.reserve(listed.by_facing.size());
      for (auto& [facing, cells] : listed.by_facing) {
        drawings.push_back({facing, CellSet(std::move(cells.runs))});
      }
      if (drawings.front().cells.empty()) {
        notices.push_back(fmt::format("{}: the list has no cells, so it hits nothing", file.path));
      }
      return at_place({file.path, listed.line}, [&] { return Stencil::authored(drawings); });
    }));
  }
  return library;
}

}  // namespace hitgrid::io::stencils
