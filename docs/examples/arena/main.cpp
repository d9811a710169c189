// A small server that finds its hits with hitgrid and records itself to standard output. It has one bug.
// Usage: hitgrid-arena [--no-bug] [--fast] [--seconds N]
#include <hitgrid/record/recorder.h>

#include <array>
#include <chrono>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/hits/agent_index.hpp>
#include <hitgrid/hits/effects.hpp>
#include <hitgrid/walls/walls.hpp>
#include <random>
#include <string>
#include <thread>
#include <vector>

namespace {

using namespace hitgrid;

constexpr double ticks_per_second = 20;
constexpr std::uint32_t longest_ping = 4;  // In ticks.
constexpr double body = 8;
constexpr int full_health = 5;
constexpr std::uint64_t door_id = 3;  // Its row of walls.csv.
constexpr std::array names{"Aria",  "Gorm", "Bex",  "Thane", "Ione", "Ruk",  "Sable", "Odo",
                           "Vesna", "Hob",  "Lyra", "Krug",  "Mina", "Dunn", "Petra", "Zed"};

struct Skill {
  const char* name;
  Shape shape;
};
const std::array skills{Skill{"Nova", Shape::circle(60)}, Skill{"Cleave", Shape::fan(80, 100)},
                        Skill{"Lance", Shape::rect(140, 16)}};

struct Player {
  Vec2 goal{};
  int health = 0;
  int waits = 0;  // Ticks until it walks on, or comes back to life.
};

class Arena {
 public:
  Arena(hitgrid_recorder* recorder, bool has_bug) : recorder_(recorder), has_bug_(has_bug) {
    walls_.add(Wall::segment({300, 0}, {300, 150}));
    walls_.add(Wall::segment({300, 250}, {300, 400}));
    door_ = walls_.add(Wall::segment({300, 150}, {300, 250}));
    walls_.add(Wall::segment({100, 120}, {180, 200}));
    walls_.add(Wall::segment({420, 260}, {520, 260}));
    index_.keep_history({.seconds = longest_ping / ticks_per_second});
    springs_.set(0, {.shape = Shape::circle(30), .position = {60, 340}});
  }

  void tick(std::int64_t number) {
    time_ = static_cast<double>(number) / ticks_per_second;
    if (number % 80 == 0) {
      const bool open = number % 160 != 0;
      walls_.set_open(door_, open);
      hitgrid_record_wall(recorder_, time_, door_id, open ? 1 : 0);
    }
    for (Slot slot = 0; slot < players_.size(); ++slot) move(slot);
    index_.record(time_);
    heal();
    for (Slot slot = 0; slot < players_.size(); ++slot) {
      if (number >= longest_ping && is_alive(slot) && one_in(50)) cast(slot);
    }
    for (Slot slot = 0; slot < players_.size(); ++slot) {
      if (!is_alive(slot) || players_[slot].health > 0) continue;
      index_.remove(slot);
      players_[slot].waits = 40;
      hitgrid_record_gone(recorder_, time_, id_of(slot));
    }
  }

 private:
  static std::uint64_t id_of(Slot slot) { return slot + std::uint64_t{1}; }
  static std::uint32_t team_of(Slot slot) { return slot % 2 == 0 ? 1 : 2; }  // Its layer.
  bool is_alive(Slot slot) const { return index_.find(slot).has_value(); }
  bool one_in(unsigned count) { return random_() % count == 0; }
  Vec2 anywhere() {
    return {static_cast<double>(random_() % 600) + 0.5, static_cast<double>(random_() % 400) + 0.25};
  }

  void move(Slot slot) {
    Player& player = players_[slot];
    if (player.waits > 0) --player.waits;
    if (player.waits > 0) return;
    Vec2 at = is_alive(slot) ? index_.find(slot)->position : anywhere();
    if (!is_alive(slot)) {
      player = {.goal = anywhere(), .health = full_health};
      // The bug: the index is not told the body, so a cast that only grazes someone misses.
      index_.set(slot, {.position = at, .body = has_bug_ ? 0 : body, .layers = team_of(slot)});
      const std::array fields{hitgrid_text_field("name", names.at(slot)),
                              hitgrid_text_field("team", slot % 2 == 0 ? "red" : "blue"),
                              hitgrid_number_field("layers", team_of(slot)),
                              hitgrid_number_field("body", body)};
      hitgrid_record_agent(recorder_, time_, id_of(slot), at.x, at.y, fields.data(), fields.size());
    } else if (one_in(300)) {
      at = anywhere();
      index_.move(slot, at);
      index_.mark_teleport(slot);
      hitgrid_record_jump(recorder_, time_, id_of(slot), at.x, at.y);
    } else if (distance(at, player.goal) < 4 || !walls_.in_sight(at, player.goal, {.walking = true})) {
      player.goal = anywhere();
      player.waits = static_cast<int>(random_() % 20);
    } else {
      at = at + (player.goal - at) * (3 / distance(at, player.goal));
      index_.move(slot, at);
      hitgrid_record_move(recorder_, time_, id_of(slot), at.x, at.y);
    }
  }

  void heal() {
    std::vector<EffectEvent> events;
    springs_.update(index_, events);
    for (const EffectEvent& event : events) {
      if (event.kind == EffectEvent::Kind::enter) players_[event.slot].health = full_health;
    }
  }

  void cast(Slot caster) {
    const Skill& skill = skills.at(random_() % skills.size());
    // Lag compensation: a cast meets the others as its caster saw them, one ping ago.
    const double ping = (caster % (longest_ping + 1)) / ticks_per_second;
    const QueryOptions as_seen{.walls = &walls_, .nearest_first = true, .rewind = ping};
    const Vec2 at = index_.find(caster)->position;
    index_.nearest({.position = at, .exclude_mask = team_of(caster)}, hits_, as_seen);
    const Vec2 aim = hits_.empty() ? players_[caster].goal : index_.find(hits_[0], ping)->position;
    const Cast cast{.shape = skill.shape,
                    .position = at,
                    .facing = facing_of(aim - at) + static_cast<double>(random_() % 41) - 20,
                    .caster = caster,
                    .exclude_mask = team_of(caster)};
    const std::array fields{
        hitgrid_text_field("skill", skill.name), hitgrid_id_field("caster", id_of(caster)),
        hitgrid_number_field("facing", cast.facing), hitgrid_number_field("exclude_mask", cast.exclude_mask),
        hitgrid_number_field("rewind", ping)};
    hitgrid_record_cast(recorder_, time_, ++casts_, at.x, at.y, fields.data(), fields.size());

    index_.query(cast, hits_, as_seen);
    for (const Slot victim : hits_) {
      if (one_in(10)) {
        hitgrid_record_spared(recorder_, casts_, id_of(victim), "dodged");
      } else {
        hitgrid_record_hit(recorder_, casts_, id_of(victim));
        --players_[victim].health;
      }
    }
  }

  hitgrid_recorder* recorder_;
  bool has_bug_;
  std::mt19937 random_{7};
  Walls walls_;
  WallId door_ = no_wall;
  std::array<Player, names.size()> players_{};
  AgentIndex index_;
  EffectTracker springs_;
  std::vector<Slot> hits_;
  double time_ = 0;
  std::uint64_t casts_ = 0;
};

}  // namespace

int main(int count, char** arguments) try {
  bool has_bug = true;
  bool fast = false;
  double seconds = 1e9;
  for (int index = 1; index < count; ++index) {
    const std::string flag = arguments[index];
    if (flag == "--no-bug") {
      has_bug = false;
    } else if (flag == "--fast") {
      fast = true;
    } else if (flag == "--seconds" && index + 1 < count) {
      seconds = std::stod(arguments[++index]);
    } else {
      throw std::invalid_argument("unknown flag " + flag);
    }
  }

  const hitgrid_recorder_options options{.path = "-", .tick = 1 / ticks_per_second, .one_thread = 1};
  hitgrid_recorder* const recorder = hitgrid_recorder_open(&options);
  Arena arena(recorder, has_bug);
  const auto start = std::chrono::steady_clock::now();
  // A real server would play on without its reader. This one has no other audience.
  for (std::int64_t tick = 0; static_cast<double>(tick) < seconds * ticks_per_second &&
                              hitgrid_recorder_status_of(recorder).error == 0;
       ++tick) {
    if (!fast)
      std::this_thread::sleep_until(
          start + std::chrono::duration<double>(static_cast<double>(tick) / ticks_per_second));
    arena.tick(tick);
  }
  hitgrid_recorder_close(recorder);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\nUsage: hitgrid-arena [--no-bug] [--fast] [--seconds N]\n", error.what());
  return 2;
}
