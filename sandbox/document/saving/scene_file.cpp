#include "document/saving/scene_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

#include "document/saving/log_fields.hpp"
#include "document/saving/source_fields.hpp"
#include "document/saving/wall_fields.hpp"
#include "document/shape_fields.hpp"
#include "io/toml/archive.hpp"

namespace hitgrid::sandbox {
namespace {

// Files name agents by id. Slots exist only in memory.
class SceneFields {
 public:
  SceneFields(Archive& archive, SceneFile& file, const std::string& path, const LogReader& read_log)
      : archive_(archive), scene_(file.scene), expected_(file.expected), path_(path), read_log_(read_log) {}

  void all() {
    archive_.field("name", scene_.name);
    archive_.field_unless_default("caption", scene_.caption);
    archive_.field_since(2, "layer_names", scene_.layer_names);
    archive_.field_since(2, "safe_body", scene_.fight.safe_body, FightSetup{}.safe_body);
    archive_.table("compare", [&] { comparison(); });
    archive_.table("crowd", [&] { crowd(); });
    // A log is read among the walls, and all that names an agent waits for the log.
    if (archive_.reading()) walls();
    refers_to_log_ = scene_.origin || archive_.has("log");
    if (!refers_to_log_) {
      describe_source(archive_, "agents", scene_.source);
      describe_log_events(archive_, scene_);
      // Only a recording's, so that a table in other conventions still fits the first format.
      const auto is_recorded = [](const SceneCast& cast) { return cast.timing.order.has_value(); };
      if (archive_.reading() || std::ranges::any_of(scene_.casts, is_recorded))
        describe_conventions(archive_, scene_.conventions);
    } else {
      archive_.reading() ? take_log() : write_log();
    }
    placed_agents();
    archive_.list("group", scene_.fight.groups, [&](AgentGroup& group) { agent_group(group); });
    archive_.list("cast", refers_to_log_ ? changes_.own : scene_.casts,
                  [&](SceneCast& cast) { scene_cast(cast); });
    if (refers_to_log_ && archive_.reading()) join_log();
    archive_.table("areas", [&] { describe(archive_, scene_.areas); });
    archive_.table("stencils", [&] { describe(archive_, scene_.stencils); });
    archive_.table("movement", [&] { describe(archive_, scene_.movement); });
    if (!archive_.reading()) walls();
    archive_.table("view", [&] { opening(); });
    if (!without_log()) archive_.table("expected", [&] { expectation(); });
    if (without_log()) scene_.opening.step = 0;
    ending();
  }

 private:
  void walls() {
    archive_.table("walls", [&] { describe(archive_, scene_.walls); });
  }

  bool without_log() const { return refers_to_log_ && !scene_.origin; }

  void log_fields(LogOrigin& origin) {
    archive_.table("log", [&] {
      archive_.field_unless_default("left_out", changes_.left_out);
      describe(archive_, origin, path_);
    });
  }

  void write_log() {
    LogOrigin origin = *scene_.origin;
    changes_ = changes_of(*origin.read_casts, scene_.casts);
    log_fields(origin);
  }

  void take_log() {
    LogOrigin origin;
    log_fields(origin);
    std::optional<Scene> log = read_log_ ? read_log_(origin, scene_.walls) : std::nullopt;
    if (!log) {
      scene_.source = make_source(io::Encounter{});
      archive_.table("expected", [&] { expectation(); });
      return;
    }
    scene_.source = log->source;
    scene_.notes = std::move(log->notes);
    scene_.doors = std::move(log->doors);
    scene_.door_walls = log->door_walls;
    scene_.conventions = log->conventions;
    scene_.origin = log->origin;
  }

  void join_log() {
    if (scene_.origin) {
      scene_.casts = with_changes(*scene_.origin->read_casts, std::move(changes_));
    } else {
      for (const ExpectedCast& cast : expected_.casts) {
        scene_.casts.push_back({.id = cast.id,
                                .cast = cast.cast,
                                .stencil = cast.stencil,
                                .map = cast.map,
                                .open_doors = cast.open_doors});
      }
      scene_.has_answers = false;
      if (scene_.a == recorded_answers) scene_.a = "exact";
      if (scene_.b == recorded_answers) scene_.b = "exact";
    }
    // A log that has changed may lack agents that the scene names.
    scene_.pinned.erase(no_slot);
    for (AgentGroup& group : scene_.fight.groups)
      std::erase_if(group.members, [](const GroupMember& member) { return member.slot == no_slot; });
    std::erase_if(scene_.fight.groups, [](const AgentGroup& group) { return group.members.empty(); });
  }

  void comparison() {
    archive_.field("a", scene_.a);
    archive_.field("b", scene_.b);
    archive_.field_since(2, "b_off", scene_.b_off);
    Vec2 cell{scene_.grid.cell.width, scene_.grid.cell.height};
    archive_.field("cell", cell);
    scene_.grid.cell = {cell.x, cell.y};
    archive_.field("directions", scene_.grid.directions);
    archive_.choice("rule", scene_.grid.rule, {"centre", "touch", "cover"});
    archive_.field_unless_default("load", scene_.load);
    archive_.field_unless_default("rewind", scene_.rewind);
    archive_.field_unless_default("solo", scene_.solo);
    archive_.field_unless_default("has_answers", scene_.has_answers);
    validate(scene_.grid);
  }

  void crowd() {
    Crowd& crowd = scene_.crowd;
    if (!archive_.reading() && crowd == Crowd{}) return;
    archive_.field("count", crowd.count);
    archive_.field("seed", crowd.seed);
    archive_.choice("layout", crowd.layout, {"wander", "lattice", "siege"});
    archive_.field("speed", crowd.speed);
    archive_.field("body", crowd.body);
    archive_.field("ground", crowd.ground);
  }

  void agent_fields(Agent& agent) {
    archive_.field("at", agent.position);
    archive_.field_unless_default("body", agent.body);
    archive_.field_unless_default("layers", agent.layers, 1);
    archive_.field_since(2, "elevation", agent.elevation);
    archive_.field_since(2, "height", agent.height);
    validate(agent);
  }

  void placed_agents() {
    std::vector<std::pair<Slot, Agent>> pinned(scene_.pinned.begin(), scene_.pinned.end());
    archive_.list("pinned", pinned, [&](std::pair<Slot, Agent>& pin) {
      agent_id("agent", pin.first);
      agent_fields(pin.second);
    });
    scene_.pinned = {pinned.begin(), pinned.end()};
    archive_.list("added", scene_.added, [&](Agent& agent) { agent_fields(agent); });
    if (!archive_.reading() && scene_.removed.empty()) return;
    archive_.require_format(2);
    std::vector<Slot> removed(scene_.removed.begin(), scene_.removed.end());
    agent_ids("removed", removed);
    scene_.removed = {removed.begin(), removed.end()};
  }

  void agent_group(AgentGroup& group) {
    std::vector<io::Id> ids;
    ids.reserve(group.members.size());
    for (const GroupMember& member : group.members) ids.push_back(scene_.id_of(member.slot));
    archive_.field("agents", ids);
    group.members.resize(ids.size());
    for (std::size_t place = 0; place < ids.size(); ++place)
      group.members[place].slot = slot_named("agents", ids[place]);
    describe(archive_, group);
  }

  Slot slot_named(std::string_view name, io::Id id) const {
    const std::optional<Slot> slot = scene_.slot_of(id);
    if (!slot && refers_to_log_) return no_slot;
    if (!slot) archive_.fail(name, "names the agent " + io::to_text(id) + ", which the scene lacks");
    return *slot;
  }

  void agent_id(std::string_view name, Slot& slot) {
    std::optional<io::Id> id;
    if (!archive_.reading() && slot != no_slot) id = scene_.id_of(slot);
    archive_.field(name, id);
    if (archive_.reading() && id) slot = slot_named(name, *id);
  }

  void agent_ids(std::string_view name, std::vector<Slot>& slots) {
    std::vector<io::Id> ids;
    ids.reserve(slots.size());
    for (const Slot slot : slots) ids.push_back(scene_.id_of(slot));
    archive_.field(name, ids);
    if (!archive_.reading()) return;
    for (const io::Id id : ids) slots.push_back(slot_named(name, id));
    std::erase(slots, no_slot);
    std::sort(slots.begin(), slots.end());
  }

  void cast_fields(Cast& cast, std::string& stencil) {
    // This stops compiling when a cast gains a field, which must then be saved too.
    [[maybe_unused]] const auto& [shape, position, facing, aim, range, caster, target, mask, limit, cells,
                                  elevation, above, below, sight, bodies, extra_reach, facing_offset,
                                  forward_offset, speed, require_mask, exclude_mask] = cast;
    describe(archive_, cast.shape);
    archive_.field_unless_default("stencil", stencil);
    archive_.field("at", cast.position);
    archive_.field_unless_default("facing", cast.facing);
    archive_.field("aim", cast.aim);
    archive_.field("range", cast.range);
    agent_id("caster", cast.caster);
    agent_id("target", cast.target);
    archive_.field_unless_default("mask", cast.mask, all_layers);
    archive_.field_unless_default("limit", cast.limit);
    archive_.field_since(2, "elevation", cast.elevation);
    archive_.field_since(2, "above", cast.above, unbounded);
    archive_.field_since(2, "below", cast.below, unbounded);
    archive_.choice_since(2, "sight", cast.sight, sight_names());
    archive_.choice_since(2, "bodies", cast.bodies, bodies_names());
    archive_.field_since(2, "extra_reach", cast.extra_reach);
    archive_.field_since(2, "facing_offset", cast.facing_offset);
    archive_.field_since(2, "forward_offset", cast.forward_offset);
    archive_.field_since(2, "speed", cast.speed);
    archive_.field_since(2, "require_mask", cast.require_mask);
    archive_.field_since(2, "exclude_mask", cast.exclude_mask);
    check_point("at", cast.position);
    if (cast.aim) check_point("aim", *cast.aim);
    if (cast.range) check_size("range", *cast.range);
  }

  void scene_cast(SceneCast& cast) {
    archive_.field("id", cast.id);
    archive_.field_unless_default("name", cast.name);
    cast_fields(cast.cast, cast.stencil);
    if (archive_.reading() || cast.anchor != Anchor::ground) {
      archive_.choice("anchor", cast.anchor, {"ground", "mouse", "agent"});
    }
    if (cast.anchor == Anchor::agent) agent_id("rider", cast.rider);
    archive_.field_unless_default("spin", cast.spin);
    describe(archive_, cast.schedule);
    if (cast.aim_at != no_slot) archive_.require_format(2);
    agent_id("aim_at", cast.aim_at);
    archive_.field_since(2, "caster_reach", cast.caster_reach);
    archive_.field("time", cast.time);
    archive_.field_since(2, "rewind", cast.timing.rewind);
    archive_.field_since(2, "lands_after", cast.timing.lands_after);
    archive_.field_since(2, "order", cast.timing.order);
    check_size("rewind", cast.timing.rewind.value_or(0));
    check_size("lands_after", cast.timing.lands_after);
    if (!cast.spared.empty()) archive_.require_format(2);
    if (archive_.reading() || !cast.spared.empty()) agent_ids("spared", cast.spared);
    describe_map(archive_, cast.map);
    describe_open_doors(archive_, cast.open_doors);
    skill(cast);
    colour(cast.colour);
    if (archive_.reading() || scene_.has_answers) agent_ids("answers", cast.answers);
  }

  /// An imported cast is named "SKILL ID", which says enough.
  void skill(SceneCast& cast) {
    const std::string ending = " " + io::to_text(cast.id);
    const std::string usual =
        cast.name.ends_with(ending) ? cast.name.substr(0, cast.name.size() - ending.size()) : "";
    std::string name = cast.skill.blank() ? usual : cast.skill.text();
    archive_.field_since(2, "skill", name, usual);
    cast.skill = io::InternedText(name);
  }

  void colour(std::optional<std::uint32_t>& rgb) {
    std::string text = rgb ? fmt::format("#{:06X}", *rgb) : "";
    archive_.field_since(2, "colour", text);
    if (text.empty()) return;
    if (text.size() != 7 || text[0] != '#' ||
        text.find_first_not_of("0123456789ABCDEFabcdef", 1) != std::string::npos)
      archive_.fail("colour", "must be written as \"#RRGGBB\"");
    rgb = static_cast<std::uint32_t>(std::stoul(text.substr(1), nullptr, 16));
  }

  void opening() {
    Opening& opening = scene_.opening;
    archive_.field("workspace", opening.workspace);
    archive_.field("box", opening.view);
    archive_.field_unless_default("y_down", opening.y_down);
    archive_.field("paused", opening.paused);
    archive_.field("step", opening.step);
    archive_.field_unless_default("mouse", opening.mouse);
    std::optional<io::Id> cast;
    if (opening.cast && *opening.cast < scene_.casts.size()) cast = scene_.casts[*opening.cast].id;
    archive_.field("cast", cast);
    for (std::size_t index = 0; index < scene_.casts.size(); ++index) {
      if (scene_.casts[index].id == cast) opening.cast = index;
    }
    Slot agent = opening.agent.value_or(no_slot);
    agent_id("agent", agent);
    if (agent != no_slot) opening.agent = agent;
  }

  void expectation() {
    describe_source(archive_, "agents", expected_.agents);
    if (without_log() && expected_.agents) scene_.source = expected_.agents;
    archive_.list("cast", expected_.casts, [&](ExpectedCast& cast) {
      archive_.field("id", cast.id);
      cast_fields(cast.cast, cast.stencil);
      describe_map(archive_, cast.map);
      describe_open_doors(archive_, cast.open_doors);
      archive_.field("hits", cast.hits);
      std::sort(cast.hits.begin(), cast.hits.end());
    });
  }

  // TOML cut off between two tables is still TOML, so the last table vouches for the rest.
  void ending() {
    bool complete = !archive_.reading();
    archive_.table("end", [&] { archive_.field("complete", complete); });
    if (!complete) archive_.fail("", "the file is cut short: it must end with [end] and complete = true");
  }

  Archive& archive_;
  Scene& scene_;
  Expectation& expected_;
  const std::string& path_;
  const LogReader& read_log_;
  bool refers_to_log_ = false;
  CastChanges changes_;
};

}  // namespace

std::string write_scene(SceneFile file, const std::string& path) {
  return write_toml(1, [&](Archive& archive) { SceneFields(archive, file, path, {}).all(); });
}

SceneFile read_scene(const io::TextFile& file, const LogReader& read_log) {
  SceneFile result;
  read_toml(file, "scene", scene_format,
            [&](Archive& archive) { SceneFields(archive, result, file.path, read_log).all(); });
  io::at_place({file.path}, [&] { validate(result.scene); });
  return result;
}

}  // namespace hitgrid::sandbox
