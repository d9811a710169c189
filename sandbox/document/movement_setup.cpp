#include "document/movement_setup.hpp"

#include <fmt/format.h>

#include <hitgrid/geometry/checks.hpp>

#include "io/toml/archive.hpp"

namespace hitgrid::sandbox {
namespace {

void validate_sync(const SyncSetup& sync) {
  for (std::size_t rule = 0; rule < sync_rule_names().size(); ++rule) {
    SyncPolicy policy = sync.policy;
    policy.rule = static_cast<SyncRule>(rule);
    validate(policy);
  }
  validate(View::circle(sync.view.radius, sync.view.margin));
  validate(View::blocks(sync.view.block, sync.view.margin));
  validate(sync.network);
  // Whatever is under way is held in memory.
  constexpr double longest_delay = 10;
  for (const auto& [what, seconds] : {std::pair{"the latency", sync.network.latency},
                                      {"the interpolation delay", sync.network.interpolation},
                                      {"the stall's length", sync.network.stall_length}}) {
    if (seconds > longest_delay)
      throw InputError(fmt::format("{} is {} s, but the limit is {} s", what, seconds, longest_delay));
  }
  check_point("the focus of sync", sync.focus);
}

void validate_order(const SquadOrder& order, std::uint32_t size) {
  if (order.step < 0) throw InputError("an order's step must not be negative");
  check_point("the order's place", order.at);
  check_finite("the order's facing", order.facing);
  if (order.formation.offsets.size() > max_squad_size) {
    throw InputError(fmt::format("there are {} offsets, but the limit is {}", order.formation.offsets.size(),
                                 max_squad_size));
  }
  for (const Vec2 slot : slot_positions(order.formation, {order.at, order.facing}, size))
    check_point("a slot", slot);
  for (const std::uint32_t member : order.leavers) {
    if (member >= size) throw InputError(fmt::format("member {} leaves, but there are {}", member + 1, size));
  }
}

void validate_squad(const SquadPlan& squad) {
  if (squad.size < 1 || squad.size > max_squad_size)
    throw InputError(fmt::format("it has {} members, but the limit is 1 to {}", squad.size, max_squad_size));
  if (squad.orders.empty() || squad.orders.size() > max_squad_orders) {
    throw InputError(
        fmt::format("it has {} orders, but the limit is 1 to {}", squad.orders.size(), max_squad_orders));
  }
  check_positive("the speed", squad.speed);
  check_size("the body", squad.body);
  for (std::size_t index = 0; index < squad.orders.size(); ++index) {
    validate_order(squad.orders[index], squad.size);
    if (index > 0 && squad.orders[index].step < squad.orders[index - 1].step)
      throw InputError("its orders must come by rising step");
  }
}

template <class Enum>
void named_choice(Archive& archive, std::string_view name, Enum& value,
                  std::span<const std::string_view> names) {
  archive.choice(name, value, {names.begin(), names.end()});
}

void cell_field(Archive& archive, std::string_view name, CellSize& size) {
  Vec2 sides{size.width, size.height};
  archive.field(name, sides);
  size = {sides.x, sides.y};
}

void describe_sync(Archive& archive, SyncSetup& sync) {
  archive.field("on", sync.on);
  named_choice(archive, "policy", sync.policy.rule, sync_rule_names());
  archive.field("interval", sync.policy.interval);
  cell_field(archive, "cell", sync.policy.cell);
  archive.field("distance", sync.policy.distance);
  archive.field_unless_default("final_update", sync.policy.final_update);
  archive.choice("view", sync.view.kind, {"circle", "blocks"});
  archive.field("radius", sync.view.radius);
  cell_field(archive, "block", sync.view.block);
  archive.field_unless_default("margin", sync.view.margin);
  archive.field("latency", sync.network.latency);
  archive.field("interpolation", sync.network.interpolation);
  archive.field_unless_default("stall_start", sync.network.stall_start);
  archive.field_unless_default("stall_length", sync.network.stall_length);
  archive.field_unless_default("stall_period", sync.network.stall_period);
  archive.field("message_bytes", sync.message_bytes);
  archive.field_unless_default("a_on_server", sync.a_on_server);
  archive.field_unless_default("b_on_server", sync.b_on_server);
  archive.field_unless_default("focus", sync.focus);
  validate_sync(sync);
}

void describe_order(Archive& archive, SquadOrder& order, std::uint32_t size) {
  archive.field("step", order.step);
  archive.field("at", order.at);
  archive.field("facing", order.facing);
  named_choice(archive, "pattern", order.formation.pattern, pattern_names());
  archive.field("spacing", order.formation.spacing);

  Archive::Rows offsets;
  for (const SlotOffset offset : order.formation.offsets) offsets.push_back({offset.left, offset.back});
  archive.field_unless_default("offsets", offsets);
  order.formation.offsets.clear();
  for (const std::vector<double>& row : offsets) {
    if (row.size() != 2) archive.fail("offsets", "must be a list of [left, back]");
    order.formation.offsets.push_back({row[0], row[1]});
  }

  std::vector<double> leavers;
  leavers.reserve(order.leavers.size());
  for (const std::uint32_t member : order.leavers) leavers.push_back(member + 1.0);
  archive.field_unless_default("leavers", leavers);
  order.leavers.clear();
  for (const double number : leavers) {
    if (!(number >= 1 && number <= size) || number != std::floor(number))
      archive.fail("leavers", fmt::format("must be members' numbers, 1 to {}", size));
    order.leavers.push_back(static_cast<std::uint32_t>(number) - 1);
  }
}

void describe_squad(Archive& archive, SquadPlan& squad) {
  archive.field_unless_default("name", squad.name);
  archive.field("size", squad.size);
  archive.field("speed", squad.speed);
  archive.field("body", squad.body);
  archive.list("order", squad.orders, [&](SquadOrder& order) { describe_order(archive, order, squad.size); });
  validate_squad(squad);
}

}  // namespace

void validate(const MovementSetup& setup) {
  validate_sync(setup.sync);
  if (setup.squads.size() > max_squads)
    throw InputError(
        fmt::format("there are {} squads, but the limit is {}", setup.squads.size(), max_squads));
  for (std::size_t index = 0; index < setup.squads.size(); ++index) {
    try {
      validate_squad(setup.squads[index]);
    } catch (const InputError& error) {
      throw InputError(fmt::format("squad {}: {}", index + 1, error.what()));
    }
  }
}

void describe(Archive& archive, MovementSetup& setup) {
  if (archive.reading() || setup.sync != SyncSetup{})
    archive.table("sync", [&] { describe_sync(archive, setup.sync); });
  archive.list("squad", setup.squads, [&](SquadPlan& squad) { describe_squad(archive, squad); });
}

}  // namespace hitgrid::sandbox
