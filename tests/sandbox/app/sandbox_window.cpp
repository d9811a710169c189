#include "sandbox/app/sandbox_window.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <sstream>
#include <thread>

namespace hitgrid::test {
namespace {

bool wait_until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }
  return true;
}

std::string contents(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

std::string move_to(Vec2 at) { return fmt::format("mousemove {:.0f} {:.0f}", at.x, at.y); }

}  // namespace

Screen::Screen() {
  shell(
      "Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>.display >.xvfb 2>&1 & echo $! "
      ">.xvfb-pid");
  if (!wait_until([&] { return contents(path(".display")).ends_with('\n'); })) {
    throw std::runtime_error("Xvfb did not start: " + contents(path(".xvfb")));
  }
  write("config/hitgrid/settings.toml", "format = 1\ndrawer_open = true\n");
  display_ = std::to_string(std::stoi(contents(path(".display"))));
}

Screen::~Screen() {
  try {
    shell("kill $(cat .xvfb-pid)");
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
  }
}

Ran Screen::here(const std::string& line) const {
  return shell("unset WAYLAND_DISPLAY; export DISPLAY=:" + display_ + " XDG_CONFIG_HOME=\"$PWD/config\"\n" +
               line);
}

SandboxWindow::SandboxWindow(const Screen& screen, const std::string& arguments, int draw_every)
    : screen_(screen) {
  screen.here(fmt::format(
      "rm -f .report .status .pid; xdotool mousemove 640 700\n(HITGRID_UI_REPORT=.report "
      "HITGRID_DRAW_EVERY={} "
      "hitgrid-sandbox {} {} & echo $! >.pid; wait $!; echo $? >.status) >.log 2>&1 &",
      draw_every, arguments.find("--size") == std::string::npos ? "--size 1280x720" : "", arguments));
  require("the first frames", [&] { return !fact("frame").empty() && number("frame") >= 3; });
  // Wine leaves room for a title bar, and the report's places count from the window's corner.
  if (std::getenv("HITGRID_TESTED_BUILD") != nullptr)
    send("search --onlyvisible --name hitgrid windowmove 0 0 sleep 0.2");
}

SandboxWindow::~SandboxWindow() {
  try {
    if (!exit_status()) screen_.shell("kill -9 $(cat .pid)");
    wait_until([&] { return exit_status().has_value(); });
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
  }
}

void SandboxWindow::read_report() {
  std::string text = contents(screen_.path(".report"));
  if (text == report_text_) return;
  report_text_ = std::move(text);
  report_.clear();
  std::istringstream lines(report_text_);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t tab = line.find('\t');
    report_.emplace(line.substr(0, tab), line.substr(tab + 1));
  }
}

std::optional<int> SandboxWindow::exit_status() const {
  const std::string status = contents(screen_.path(".status"));
  return status.ends_with('\n') ? std::optional(std::stoi(status)) : std::nullopt;
}

bool SandboxWindow::eventually(const std::function<bool()>& condition) {
  wait_until([&] {
    read_report();
    return condition() || exit_status();
  });
  return condition();
}

void SandboxWindow::require(const std::string& what, const std::function<bool()>& condition) {
  if (eventually(condition)) return;
  const std::optional<int> status = exit_status();
  if (!status) screen_.shell("kill -9 $(cat .pid)");
  throw std::runtime_error(fmt::format("the sandbox {} before {}: {}",
                                       status ? fmt::format("exited with {}", *status) : "hung", what,
                                       contents(screen_.path(".log"))));
}

std::vector<std::string> SandboxWindow::facts(const std::string& name) const {
  std::vector<std::string> values;
  for (auto [entry, end] = report_.equal_range(name); entry != end; ++entry) values.push_back(entry->second);
  return values;
}

// The last of a name is the one on top: in a menu or a dialog.
std::string SandboxWindow::fact(const std::string& name) const {
  const std::vector<std::string> values = facts(name);
  return values.empty() ? "" : values.back();
}

Vec2 SandboxWindow::spot(const std::string& widget) const {
  Vec2 at;
  if (std::istringstream(fact("@" + widget)) >> at.x >> at.y) return at;
  throw std::runtime_error("nothing on screen is called \"" + widget + "\":\n" +
                           contents(screen_.path(".report")));
}

Vec2 SandboxWindow::on_screen(Vec2 world) const {
  Vec2 centre;
  std::istringstream(fact("centre")) >> centre.x >> centre.y;
  const Vec2 offset = (world - centre) * number("zoom");
  return spot("canvas") + Vec2{offset.x, fact("y down") == "yes" ? offset.y : -offset.y};
}

void SandboxWindow::send_last(const std::string& commands) {
  const Ran ran = screen_.here("xdotool " + commands);
  if (ran.status != 0) throw std::runtime_error("xdotool " + commands + ": " + ran.err);
}

void SandboxWindow::send(const std::string& commands) {
  // xdotool runs a chain of commands in one process, but `type` ends a chain.
  send_last(commands + (commands.starts_with("type") ? " && xdotool" : "") + " key --delay 0 F12");
  ++marks_;
  require("handling " + commands, [&] {
    return fact("marks") == std::to_string(marks_) && fact("settled") == "yes" && fact("flying") == "no";
  });
}

// GLFW takes two presses of a key within one millisecond for the same press, hence the delays.
void SandboxWindow::press(const std::string& keys) { send("key --delay 6 " + keys); }

void SandboxWindow::type(const std::string& text) {
  // xdotool would type a newline as Linefeed, which no keyboard has.
  const bool enters = text.ends_with('\n');
  screen_.write(".typed", text.substr(0, text.size() - (enters ? 1 : 0)));
  send(std::string("type --delay 6 --file .typed") + (enters ? " && xdotool key Return" : ""));
}

void SandboxWindow::hover(Vec2 at) { send(move_to(at)); }

void SandboxWindow::click(Vec2 at, int button) {
  send(fmt::format("{0} mousedown {1} mouseup {1}", move_to(at), button));
}

void SandboxWindow::drag(Vec2 from, Vec2 to) {
  send(move_to(from) + " mousedown 1 " + move_to((from + to) * 0.5));
  send(move_to(to) + " mouseup 1");
}

void SandboxWindow::fill(const std::string& field, const std::string& value) {
  click(field);
  press("ctrl+a");
  type(value + "\n");
}

void SandboxWindow::command(const std::string& words) {
  press("ctrl+p");
  type(words + "\n");
}

void SandboxWindow::quit() {
  send_last("key ctrl+q");
  require("quitting", [&] { return exit_status() == 0; });
}

void SandboxWindow::choose_file(const std::string& path) {
  press("ctrl+a");
  type(path + "\n");
}

}  // namespace hitgrid::test
