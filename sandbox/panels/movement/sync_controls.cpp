#include "panels/movement/sync_controls.hpp"

#include <fmt/format.h>

#include "panels/kit/fields.hpp"
#include "panels/kit/words.hpp"
#include "simulation/movement/sync_system.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::array<const char*, 5> rule_words{
    "whenever it has moved", "when it has moved and the interval has passed", "when it enters another cell",
    "when it is that far from the last sent", "when it is that far from where its last velocity leads"};

void milliseconds_field(const char* label, double& seconds, const char* help) {
  double ms = seconds * 1000;
  if (number_field(label, ms, 2, 0, 10'000)) seconds = ms / 1000;
  tooltip(help);
}

void policy_fields(Ui& ui) {
  SyncSetup sync = ui.scene().movement.sync;
  SyncPolicy& policy = sync.policy;
  enum_field("Policy", policy.rule, {sync_rule_names().begin(), sync_rule_names().end()});
  tooltip(
      fmt::format("An agent sends its position {}.", rule_words.at(static_cast<std::size_t>(policy.rule))));
  if (policy.rule == SyncRule::time) number_field("Interval (s)", policy.interval, 0.01, 0);
  if (policy.rule == SyncRule::cell) size_fields("Sync cell", policy.cell);
  if (policy.rule == SyncRule::distance || policy.rule == SyncRule::reckoning)
    number_field("Distance", policy.distance, ui.camera.fine_step(), 0);
  check_field("Send on stopping", policy.final_update);
  tooltip("Without it, an agent that stops between two updates stays wrong on the server.");
  edit_sync(ui, "Change the policy", sync);
}

void network_fields(Ui& ui) {
  SyncSetup sync = ui.scene().movement.sync;
  NetworkConditions& network = sync.network;
  section("Network, in ms");
  milliseconds_field("Latency", network.latency, "To the server, and as long again to the other player");
  milliseconds_field("Smoothing", network.interpolation,
                     "The other player shows everyone this much later still, to glide from update to update");
  const double length_before = network.stall_length;
  milliseconds_field("Stall", network.stall_length, "How long nothing reaches the server");
  if (length_before == 0 && network.stall_length > 0) network.stall_start = network_time(ui.frame().step);
  bool repeats = network.stall_period > 0;
  if (check_field("Stall again and again", repeats))
    network.stall_period = repeats ? network.stall_length + 5 : 0;
  if (repeats) {
    double period = network.stall_period * 1000;
    if (number_field("Every", period, 20, network.stall_length * 1000 + 100))
      network.stall_period = period / 1000;
  }
  edit_sync(ui, "Change the network", sync);
  if (button("Stall now", true, -1)) stall_now(ui);
}

void sample_notice(Ui& ui) {
  const SyncSample& sample = ui.world.system<SyncSystem>().sample();
  if (!sample.ground()) return;
  {
    const WithFont font(Font::small);
    paragraph(fmt::format("It runs on a sample: the {} of {} in the dashed square.",
                          grouped(static_cast<double>(sample.size())), counted(sample.crowd(), "agent")),
              palette::missed);
  }
  if (button("Sample what is in view", true, -1)) switch_sync(ui, true);
}

}  // namespace

void edit_sync(Ui& ui, std::string label, const SyncSetup& sync) {
  if (sync != ui.scene().movement.sync)
    ui.edit(std::move(label), [sync](Scene& scene) { scene.movement.sync = sync; });
}

void switch_sync(Ui& ui, bool on) {
  SyncSetup sync = ui.scene().movement.sync;
  const char* label = on == sync.on ? "Move the sample" : on ? "Switch sync on" : "Switch sync off";
  sync.on = on;
  if (on) sync.focus = ui.camera.rounded(ui.camera.centre);
  edit_sync(ui, label, sync);
}

void stall_now(Ui& ui) {
  SyncSetup sync = ui.scene().movement.sync;
  NetworkConditions& network = sync.network;
  network.stall_start = network_time(ui.frame().step);
  if (network.stall_length == 0)
    network.stall_length = network.stall_period > 0 ? std::min(1.0, network.stall_period / 2) : 1;
  edit_sync(ui, "Stall", sync);
}

std::string policy_text(const SyncPolicy& policy) {
  std::string name(name_of(policy.rule));
  switch (policy.rule) {
    case SyncRule::every: return name;
    case SyncRule::time: return fmt::format("{} {} s", name, exact_text(policy.interval));
    case SyncRule::cell:
      return name + " " + exact_text(policy.cell.width) +
             (policy.cell.height != policy.cell.width ? "×" + exact_text(policy.cell.height) : "");
    default: return name + " " + exact_text(policy.distance);
  }
}

void size_fields(const char* label, CellSize& size) {
  Vec2 sides{size.width, size.height};
  if (!point_field(label, sides)) return;
  const bool stays_square = size.width == size.height && sides.x != size.width;
  size = {sides.x, stays_square ? sides.x : sides.y};
}

void sync_controls(Ui& ui) {
  const bool on = ui.scene().movement.sync.on;
  if (bool wanted = on; check_field("Sync positions", wanted)) switch_sync(ui, wanted);
  if (!on) {
    hint(
        "A server hits the position that it was last told. Switch this on to see what it believes, what that "
        "costs and which hits it changes.");
    return;
  }
  sample_notice(ui);
  policy_fields(ui);
  network_fields(ui);
}

}  // namespace hitgrid::sandbox
