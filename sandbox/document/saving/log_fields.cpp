#include "document/saving/log_fields.hpp"

#include <algorithm>
#include <filesystem>
#include <hitgrid/geometry/checks.hpp>

#include "base/platform.hpp"
#include "document/skill_sheet.hpp"
#include "io/text/base64.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t bundled_line_bytes = 3000;

void describe_bundle(Archive& archive, std::shared_ptr<const std::string>& bundled) {
  if (!bundled && !archive.has("data")) return;
  std::vector<std::string> lines;
  for (std::size_t at = 0; bundled && at < bundled->size(); at += bundled_line_bytes)
    lines.push_back(io::to_base64(std::string_view(*bundled).substr(at, bundled_line_bytes)));
  archive.field("data", lines);
  if (!archive.reading()) return;
  std::string bytes;
  for (const std::string& line : lines) {
    const std::optional<std::string> part = io::from_base64(line);
    if (!part) archive.fail("data", "must be base64");
    bytes += *part;
  }
  bundled = std::make_shared<const std::string>(std::move(bytes));
}

void describe_file(Archive& archive, LogFile& file, const std::string& scene_path) {
  namespace fs = std::filesystem;
  const fs::path folder =
      scene_path.empty() ? fs::path() : fs::path(platform::full_path(scene_path)).parent_path();
  std::string path = file.path;
  if (const fs::path relative = fs::path(path).lexically_relative(folder);
      !folder.empty() && !relative.empty())
    path = relative.generic_string();
  archive.field("path", path);
  archive.field("bytes", file.bytes);
  archive.field("crc32", file.crc32);
  describe_bundle(archive, file.bundled);
  if (path.empty()) archive.fail("path", "must name a file");
  if (!archive.reading()) return;
  const bool on_a_share = path.starts_with(R"(\\)");
  file.path = folder.empty() || on_a_share ? path : platform::full_path((folder / path).string());
}

}  // namespace

void describe_conventions(Archive& archive, io::Conventions& conventions) {
  if (!archive.reading() && conventions == io::Conventions{}) return;
  archive.require_format(2);
  archive.table("conventions", [&] {
    archive.field_unless_default("radians", conventions.radians);
    archive.choice("zero", conventions.zero, {"x", "y", "-x", "-y"});
    archive.field_unless_default("clockwise", conventions.clockwise);
    archive.choice("plane", conventions.plane, {"unstated", "xy", "xz"});
    std::string columns = column_names_text(conventions);
    archive.field_unless_default("columns", columns);
    if (archive.reading() && !columns.empty()) conventions.columns = io::parse_column_names(columns);
    archive.field_unless_default("encoding", conventions.encoding);
    archive.field_unless_default("y_down", conventions.y_down);
    archive.field_unless_default("mirror_diagonals", conventions.mirror_diagonals);
    archive.field_unless_default("steps", conventions.steps);
    archive.field_unless_default("max_gap", conventions.max_gap, unbounded);
    archive.field_unless_default("ticks_a_second", conventions.ticks_a_second, 1);
    archive.choice_since(2, "bodies", conventions.bodies, bodies_names());
    archive.field_unless_default("extra_reach", conventions.extra_reach.fixed);
    archive.field_unless_default("caster_reach", conventions.extra_reach.caster);
    if (conventions.max_gap < 0) archive.fail("max_gap", "must not be negative");
    if (conventions.ticks_a_second <= 0) archive.fail("ticks_a_second", "must be more than 0");
    check_size("extra_reach", conventions.extra_reach.fixed);
  });
}

void describe(Archive& archive, LogOrigin& origin, const std::string& scene_path) {
  archive.require_format(2);
  archive.field_unless_default("overrides", origin.given_flags);
  archive.field_unless_default("rewind", origin.rewind);
  archive.field("settle", origin.settle);
  archive.field_unless_default("has_walls", origin.has_walls);
  archive.choice_since(2, "sight", origin.sight, sight_names());
  archive.field_unless_default("stencils", origin.stencils);
  check_size("rewind", origin.rewind);
  check_size("settle", origin.settle);
  describe_conventions(archive, origin.conventions);
  for (const LogRole& role : log_roles) {
    LogFile& file = origin.*role.file;
    if (archive.reading() || !file.path.empty())
      archive.table(role.name, [&] { describe_file(archive, file, scene_path); });
  }
  if (origin.recording.path.empty() && (origin.tracks.path.empty() || origin.casts.path.empty()))
    archive.fail("", "a log must have a recording, or tracks and casts");
}

void describe_open_doors(Archive& archive, io::DoorHistory::Open& open) {
  std::vector<io::Door> doors = open ? *open : std::vector<io::Door>();
  std::vector<io::Id> ids;
  std::vector<std::string> maps;
  for (const auto& [id, map] : doors) {
    ids.push_back(id);
    maps.push_back(map.text());
  }
  if (std::ranges::all_of(maps, &std::string::empty)) maps.clear();
  archive.field_since(2, "open_doors", ids);
  archive.field_since(2, "door_maps", maps);
  if (!maps.empty() && maps.size() != ids.size())
    archive.fail("door_maps", "must have a name for each of the open_doors");
  if (!archive.reading() || ids.empty()) return;
  for (std::size_t door = 0; door < ids.size(); ++door)
    doors.emplace_back(ids[door], maps.empty() ? io::MapName() : io::MapName(maps[door]));
  std::ranges::sort(doors);
  open = std::make_shared<const std::vector<io::Door>>(std::move(doors));
}

void describe_log_events(Archive& archive, Scene& scene) {
  archive.list("note", scene.notes, [&](io::Note& note) {
    archive.require_format(2);
    archive.field("time", note.time);
    archive.field("text", note.text);
  });
  archive.list("doors", scene.doors, [&](io::DoorHistory::Change& change) {
    archive.require_format(2);
    archive.field("time", change.time);
    describe_open_doors(archive, change.open);
  });
  if (!std::ranges::is_sorted(scene.notes, {}, &io::Note::time))
    archive.fail("note", "must be in order of time");
  if (!std::ranges::is_sorted(scene.doors, {}, &io::DoorHistory::Change::time))
    archive.fail("doors", "must be in order of time");
}

CastChanges changes_of(std::span<const SceneCast> read, std::span<const SceneCast> casts) {
  std::vector<bool> kept(read.size());
  std::vector<bool> from_log(casts.size());
  for (std::size_t cast = 0; cast < casts.size(); ++cast) {
    const auto namesakes = std::ranges::equal_range(read, casts[cast].id, {}, &SceneCast::id);
    const auto same = std::ranges::find(namesakes, casts[cast]);
    if (same == namesakes.end() || kept[same - read.begin()]) continue;
    kept[same - read.begin()] = from_log[cast] = true;
  }
  CastChanges changes;
  for (std::size_t cast = 0; cast < read.size(); ++cast) {
    if (!kept[cast]) changes.left_out.push_back(read[cast].id);
  }
  // A server may use an id again, and then all casts of that id are left out together.
  for (std::size_t cast = 0; cast < casts.size(); ++cast) {
    if (!from_log[cast] || std::ranges::binary_search(changes.left_out, casts[cast].id))
      changes.own.push_back(casts[cast]);
  }
  return changes;
}

std::vector<SceneCast> with_changes(std::span<const SceneCast> read, CastChanges changes) {
  std::ranges::sort(changes.left_out);
  const auto key = [](const SceneCast& cast) { return std::pair(cast.id, cast.time); };
  std::ranges::sort(changes.own, {}, key);
  std::vector<SceneCast> casts;
  casts.reserve(read.size() + changes.own.size());
  auto own = changes.own.begin();
  for (const SceneCast& cast : read) {
    for (; own != changes.own.end() && own->id < cast.id; ++own) casts.push_back(std::move(*own));
    if (!std::ranges::binary_search(changes.left_out, cast.id)) casts.push_back(cast);
  }
  std::move(own, changes.own.end(), std::back_inserter(casts));
  return casts;
}

}  // namespace hitgrid::sandbox
