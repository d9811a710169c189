#include "sandbox/app/widget_walk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

namespace hitgrid::test {
namespace {

// Rows that differ only in a number or after a colon are one widget. The file dialog is one whatever its
// title, but for the button that opens or saves.
std::string control_key(const std::string& place, std::string name, bool is_command) {
  if (place.find("/files") != std::string::npos) return "file dialog > row";
  name = name.substr(0, name.find(':'));
  if (!is_command && !place.starts_with("popup"))
    std::erase_if(name, [](char letter) { return letter >= '0' && letter <= '9'; });
  return fmt::format("{}{} > {}", is_command ? "menu " : "", place, name);
}

}  // namespace

WidgetWalk::WidgetWalk(const Screen& screen, std::string arguments)
    : screen_(screen), arguments_(std::move(arguments)) {}

void WidgetWalk::start(const std::string& arguments) {
  window_.reset();
  // Its dialogs start in a folder of their own, so that going up a level stays inside the test's.
  screen_.shell("rm -rf config files; mkdir -p files/inner");
  screen_.write("config/hitgrid/settings.toml",
                fmt::format("format = 1\ndrawer_open = true\nfolder = '{}'\n", screen_.path("files/inner")));
  // At half the size, a tall window shows the whole of every panel.
  window_.emplace(screen_, arguments + " --size 700x720 --scale 0.5");
  if (window_->fact("playing") == "yes") window_->press("space");
  window_->eventually([&] { return window_->fact("resting") == "yes"; });
  tab_ = window_->fact("workspace");
  scene_ = window_->fact("scene");
}

std::map<std::string, WidgetWalk::Control> WidgetWalk::controls() const {
  std::map<std::string, Control> found;
  for (const std::string kind : {"widget", "command"}) {
    if (kind == "command" && window_->fact("popup") == "yes") break;
    for (const std::string& line : window_->facts(kind)) {
      std::istringstream fields(line);
      Control control;
      std::getline(std::getline(fields, control.place, '\t'), control.name, '\t');
      if (Vec2 at; fields >> at.x >> at.y) control.at = at;
      // A menu's items are used as commands.
      if (control.at && !window_->fact("menu").empty() && control.place.starts_with("popup")) continue;
      const bool shared =
          window_->shows("file name") && (control.name == "file name" || control.name == "Cancel");
      found.emplace(control_key(shared ? "file dialog" : control.place, control.name, !control.at), control);
    }
  }
  return found;
}

void WidgetWalk::use(const Control& control) {
  if (control.at) {
    if (control.name.starts_with("drag ")) {
      window_->drag(*control.at, *control.at + Vec2{4, 0});
    } else {
      window_->click(*control.at);
    }
    if (window_->fact("typing") == "yes" && !window_->facts("field " + control.name).empty())
      window_->press("2 Return");
    return;
  }
  for (std::size_t end = 0; end != std::string::npos;) {
    end = control.place.find('/', end + 1);
    window_->click(control.place.substr(0, end));
  }
  window_->click(control.place + "/" + control.name);
}

// Starts from the last control of the route that is on screen.
bool WidgetWalk::follow(const Route& route) {
  std::map<std::string, Control> present = controls();
  auto step = std::find_if(route.rbegin(), route.rend(), [&](const std::string& key) {
                return present.contains(key);
              }).base();
  if (step == route.begin()) return false;
  for (--step; step != route.end(); ++step) {
    if (!window_->eventually(
            [&] { return (present = controls()).contains(*step) || window_->fact("resting") == "yes"; }) ||
        !present.contains(*step))
      return false;
    use(present.at(*step));
  }
  return true;
}

bool WidgetWalk::discover(const Route& route) {
  const std::size_t before = waiting_.size();
  for (const auto& [key, control] : controls()) {
    if (!known_.insert(key).second) continue;
    waiting_.push_back(route);
    waiting_.back().push_back(key);
  }
  return waiting_.size() > before;
}

void WidgetWalk::check_keys(bool undo) {
  if (window_->fact("dialog") == "Save your changes?") window_->click("Discard");
  if (!window_->shows("View")) window_->press("Tab");
  const std::string before = window_->fact("y down");
  const std::string keys =
      fmt::format("{}{}y", undo ? "ctrl+z " : "", window_->fact("playing") == "yes" ? "space " : "");
  const auto keys_are_taken = [&] {
    return window_->fact("popup") == "yes" || window_->fact("typing") == "yes";
  };
  int tries = 3;  // A list within a dialog needs two Escapes.
  do {
    window_->press((keys_are_taken() ? "Escape " : "") + keys);
  } while (window_->fact("y down") == before && keys_are_taken() && --tries > 0);
  if (window_->fact("y down") == before) throw std::runtime_error("the keys are dead");
}

void WidgetWalk::skip_commands_of(const std::string& arguments) {
  start(arguments);
  for (const auto& [key, control] : controls()) {
    if (!control.at) known_.insert(key);
  }
}

std::set<std::string> WidgetWalk::run(const std::function<bool(const std::string&)>& chosen) {
  start(arguments_);
  discover({});
  std::erase_if(waiting_, [&](const Route& route) { return !chosen(route.back()); });
  std::set<std::string> used;
  std::vector<std::string> unreached;
  while (!waiting_.empty()) {
    const Route route = std::move(waiting_.back());
    waiting_.pop_back();
    try {
      const std::string last_edit = window_->fact("undo");
      if (!follow(route)) {
        start(arguments_);
        // Only an edit brings up that question.
        if (std::ranges::any_of(route,
                                [](const std::string& key) { return key.starts_with("Save your changes?"); }))
          window_->press("bracketright");
        if (!follow(route)) {
          unreached.push_back(route.back());
          continue;
        }
      }
      used.insert(route.back());
      // Other tabs and scenes have their own walks.
      const bool left = window_->fact("workspace") != tab_ || window_->fact("scene") != scene_;
      const bool led_on = !left && discover(route);
      check_keys(!led_on && !left && window_->fact("undo") != last_edit);
      const auto in_list_of_scenes = [](const Route& some) {
        return some.back().starts_with("menu Scene/Scenes") ||
               some.back().starts_with("menu Scene/Edge cases");
      };
      if (left && !waiting_.empty() && !in_list_of_scenes(waiting_.back())) start(arguments_);
    } catch (const std::runtime_error& error) {
      const bool quit = window_->exit_status() == 0 && route.front().ends_with("Quit");
      EXPECT_TRUE(quit) << fmt::format("{}", fmt::join(route, ", then ")) << ": "
                        << std::string(error.what()).substr(0, 600);
      start(arguments_);
    }
  }
  // A row that background work fills in, such as a hunt's finding, may not come again after a fresh start.
  EXPECT_LE(unreached.size(), 2 + used.size() / 20) << fmt::format("{}", fmt::join(unreached, ", "));
  testing::Test::RecordProperty("used", static_cast<int>(used.size()));
  return used;
}

}  // namespace hitgrid::test
