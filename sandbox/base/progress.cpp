#include "base/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/platform.hpp"
#include "base/terminal.hpp"

namespace hitgrid {
namespace {

constexpr std::chrono::seconds quiet_start{2};
constexpr std::chrono::milliseconds redraw_period{200};

thread_local ProgressLine::Display* this_threads_display = nullptr;

/// Keeps the end, which changes. A character of UTF-8 takes no more columns than bytes.
std::string fitted(std::string line, std::size_t columns) {
  for (char& letter : line) {
    if (static_cast<unsigned char>(letter) < ' ') letter = '?';
  }
  if (line.size() <= columns) return line;
  if (columns < 3) return {};
  std::size_t first = line.size() - columns + 3;
  while (first < line.size() && (line[first] & 0xC0) == 0x80) ++first;
  return line.replace(0, first, "...");
}

}  // namespace

class ProgressLine::Display {
 public:
  explicit Display(std::string command) : command_(std::move(command)), thread_([this] { keep_drawing(); }) {}
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;

  ~Display() {
    {
      const std::lock_guard lock(mutex_);
      end();
    }
    wake_.notify_one();
    thread_.join();
  }

  void add(const Progress* progress) {
    const std::lock_guard lock(mutex_);
    work_.push_back(progress);
  }

  void remove(const Progress* progress) {
    const std::lock_guard lock(mutex_);
    std::erase(work_, progress);
  }

  bool write(std::FILE* stream, std::string_view text) {
    const platform::StreamKind kind = stream == stderr ? platform::StreamKind::terminal : output_;
    if (text.empty() || kind == platform::StreamKind::file) return platform::write_through(stream, text);
    const std::lock_guard lock(mutex_);
    // The reader of a pipe may print the rows on this terminal at any time, or page through them.
    kind == platform::StreamKind::pipe ? end() : show({});
    just_written_ = true;
    within_a_row_ = !text.ends_with('\n');
    return platform::write_through(stream, text);
  }

 private:
  using Clock = std::chrono::steady_clock;

  void end() {
    show({});
    ended_ = true;
  }

  /// Only carriage returns and spaces, which every terminal knows.
  void show(const std::string& line) {
    if (line == shown_) return;
    const std::string blank(shown_.size(), ' ');
    platform::write_through(stderr, fmt::format("\r{}\r{}", blank, line));
    shown_ = line;
  }

  std::string text() const {
    std::string line = command_;
    for (const Progress* progress : work_)
      line += fmt::format("{} {}", progress == work_.front() ? ':' : ',', progress->text());
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - start_);
    return fmt::format("{} ({} s)", line, seconds.count());
  }

  void keep_drawing() {
    std::unique_lock lock(mutex_);
    for (Clock::time_point next = start_ + quiet_start; !wake_.wait_until(lock, next, [&] { return ended_; });
         next = Clock::now() + redraw_period) {
      if (std::exchange(just_written_, false) || within_a_row_) continue;
      // The last column stays free, or the terminal would wrap.
      if (const std::size_t width = platform::terminal_width(stderr)) show(fitted(text(), width - 1));
    }
  }

  const std::string command_;
  const Clock::time_point start_ = Clock::now();
  const platform::StreamKind output_ = platform::kind_of(stdout);
  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<const Progress*> work_;
  std::string shown_;
  bool just_written_ = false;
  bool within_a_row_ = false;
  bool ended_ = false;
  std::thread thread_;  ///< Last, since it uses all the others.
};

ProgressLine::ProgressLine(std::string command) {
  if (platform::kind_of(stderr) == platform::StreamKind::terminal)
    display_ = std::make_unique<Display>(std::move(command));
  this_threads_display = display_.get();
}

ProgressLine::~ProgressLine() { this_threads_display = nullptr; }

bool ProgressLine::write(std::FILE* stream, std::string_view text) {
  return this_threads_display != nullptr ? this_threads_display->write(stream, text)
                                         : platform::write_through(stream, text);
}

Progress::Progress(std::string activity, std::uint64_t total)
    : activity_(std::move(activity)), total_(total) {
  if (this_threads_display != nullptr) this_threads_display->add(this);
}

Progress::~Progress() {
  if (this_threads_display != nullptr) this_threads_display->remove(this);
}

std::string Progress::text() const {
  const auto total = static_cast<double>(total_.load(std::memory_order_relaxed));
  const auto done = static_cast<double>(done_.load(std::memory_order_relaxed));
  if (total == 0) return activity_;
  return fmt::format("{} {}%", activity_, static_cast<int>(100 * std::min(done / total, 1.0)));
}

}  // namespace hitgrid
