#include "document/area_setup.hpp"

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

#include "document/wall_setup.hpp"
#include "io/toml/archive.hpp"

namespace hitgrid::sandbox {
namespace {

void validate_list(const std::vector<Area>& areas) {
  std::vector<std::pair<std::uint64_t, std::string_view>> keys;
  std::size_t vertices = 0;
  for (const Area& area : areas) {
    validate(area);
    keys.emplace_back(area.id, area.map);
    vertices += area.vertices.size();
  }
  check_count("the number of area vertices", vertices);
  std::sort(keys.begin(), keys.end());
  if (const auto twin = std::adjacent_find(keys.begin(), keys.end()); twin != keys.end()) {
    throw InputError("two areas of one map have the id " + std::to_string(twin->first));
  }
}

void validate_walker(const Walker& walker) {
  check_point("the walker's start", walker.start);
  check_size("the walker's speed", walker.speed);
  check_coordinate("the walker's elevation", walker.elevation);
  for (const Vec2 point : walker.patrol) check_point("the walker's patrol", point);
  std::int64_t step = -1;
  for (const WalkOrder& order : walker.orders) {
    check_point("the walker's goal", order.to);
    if (order.step <= step) throw InputError("the steps of the walker's orders must rise from 0");
    step = order.step;
  }
}

void validate_backdrop(const Backdrop& backdrop) {
  check_point("the picture's corner", backdrop.box.min);
  check_point("the picture's corner", backdrop.box.max);
  check_positive("the picture's width", backdrop.box.size().x);
  check_positive("the picture's height", backdrop.box.size().y);
  if (!(backdrop.opacity >= 0 && backdrop.opacity <= 1))
    throw InputError("the picture's opacity must be 0 to 1");
}

void describe_area(Archive& archive, Area& area, io::Id& id) {
  archive.field("id", id);
  if (!id.is_number()) archive.fail("id", "must be an unsigned 64-bit number");
  area.id = id.value;
  archive.field("name", area.name);
  archive.field_unless_default("map", area.map);
  archive.field_unless_default("priority", area.priority);
  archive.field_unless_default("class", area.category);
  describe_z_range(archive, area.min_z, area.max_z);
  if (archive.reading() || area.kind != OutlineKind::polygon)
    archive.choice("outline", area.kind, {"polygon", "ellipse", "capsule"});
  if (area.kind == OutlineKind::polygon) {
    archive.field("vertices", area.vertices);
  } else {
    Vec2 size = area.frame.half_size * 2;
    archive.field("centre", area.frame.centre);
    archive.field("size", size);
    archive.field_unless_default("rotation", area.frame.facing);
    area.frame.half_size = size * 0.5;
  }
  try {
    validate(area);
  } catch (const InputError& error) {
    archive.fail("id", std::string("names a bad area: ") + error.what());
  }
}

// The rows' fields one after another.
void describe_other_values(Archive& archive, const Area& area, io::OtherColumns& others) {
  const std::pair key{area.map, area.id};
  std::vector<std::string> values;
  if (const auto found = others.rows.find(key); !archive.reading() && found != others.rows.end()) {
    for (const io::OtherColumns::Row& row : found->second)
      values.insert(values.end(), row.begin(), row.end());
  }
  archive.field_since(2, "other_values", values);
  if (!archive.reading() || values.empty()) return;
  const std::ptrdiff_t width = std::ssize(others.names);
  if (values.size() != others.names.size() * std::max<std::size_t>(1, area.vertices.size()))
    archive.fail("other_values", "must have a value for each of other_columns and each vertex");
  for (auto first = values.begin(); first != values.end(); first += width)
    others.rows[key].emplace_back(first, first + width);
}

void describe_list(Archive& archive, AreaSetup& setup) {
  std::vector<Area> areas = *setup.list;
  AreaSetup::HexIds hex_ids;
  io::OtherColumns others = *setup.other_columns;
  archive.field_since(2, "other_columns", others.names);
  archive.list("area", areas, [&](Area& area) {
    io::Id id = setup.id_of(area);
    describe_area(archive, area, id);
    describe_other_values(archive, area, others);
    if (id.hex_digits > 0) hex_ids[{area.map, area.id}] = id;
  });
  if (!archive.reading()) return;
  setup.list = std::make_shared<const std::vector<Area>>(std::move(areas));
  setup.hex_ids = std::make_shared<const AreaSetup::HexIds>(std::move(hex_ids));
  setup.other_columns = std::make_shared<const io::OtherColumns>(std::move(others));
}

void describe_walker(Archive& archive, Walker& walker) {
  archive.field("start", walker.start);
  archive.field("speed", walker.speed);
  archive.field_since(2, "elevation", walker.elevation);
  archive.field_unless_default("patrol", walker.patrol);
  archive.list("order", walker.orders, [&](WalkOrder& order) {
    archive.field("step", order.step);
    archive.field("to", order.to);
    archive.field_unless_default("jump", order.jump);
  });
}

}  // namespace

std::string AreaSetup::current_map() const { return map ? *map : list->empty() ? "" : list->front().map; }

io::Id AreaSetup::id_of(const Area& area) const {
  if (!hex_ids) return {area.id};
  const auto found = hex_ids->find({area.map, area.id});
  return found != hex_ids->end() ? found->second : io::Id{area.id};
}

const Backdrop* AreaSetup::backdrop() const {
  const auto found = std::ranges::find(backdrops, current_map(), &Backdrop::map);
  return found != backdrops.end() ? &*found : nullptr;
}

void validate(const AreaSetup& setup) {
  validate_list(*setup.list);
  check_size("the margin", setup.margin);
  if (setup.walker) validate_walker(*setup.walker);
  if (setup.alarm && setup.alarm->agent) check_slot(*setup.alarm->agent);
  for (const Backdrop& backdrop : setup.backdrops) validate_backdrop(backdrop);
}

void describe(Archive& archive, AreaSetup& setup) {
  archive.field("map", setup.map);
  archive.field_unless_default("margin", setup.margin);
  archive.field_unless_default("scanline", setup.scanline);
  if (archive.has("walker")) setup.walker.emplace();
  if (setup.walker) archive.table("walker", [&] { describe_walker(archive, *setup.walker); });
  if (archive.has("pause")) setup.alarm.emplace();
  if (setup.alarm) {
    archive.table("pause", [&] {
      archive.field("slot", setup.alarm->agent);
      archive.field("area", setup.alarm->area);
    });
  }
  archive.list("picture", setup.backdrops, [&](Backdrop& backdrop) {
    archive.field_unless_default("map", backdrop.map);
    archive.field("path", backdrop.path);
    archive.field("box", backdrop.box);
    archive.field("opacity", backdrop.opacity);
  });
  describe_list(archive, setup);
}

}  // namespace hitgrid::sandbox
