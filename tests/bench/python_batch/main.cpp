// The C++ half of compare.py, which writes the frames. Usage: hitgrid-python-batch FILE AGENTS CASTS TICKS
// Prints the median seconds of a tick with its casts ready, and with them built from arrays, then the hits.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <hitgrid/hits/agent_index.hpp>
#include <span>
#include <string>
#include <vector>

namespace {

using namespace hitgrid;

struct Frame {
  std::vector<float> x, y;
  std::vector<std::uint32_t> shape, caster;
  std::vector<double> facing, radius;
  std::vector<Cast> casts;

  void build_casts() {
    casts.clear();
    for (std::size_t cast = 0; cast < shape.size(); ++cast) {
      const Slot slot = caster[cast];
      casts.push_back({.shape = {static_cast<ShapeKind>(shape[cast]), radius[cast], 0, 90, 200, 60},
                       .position = {x[slot], y[slot]},
                       .facing = facing[cast],
                       .caster = slot});
    }
  }
};

template <class Value>
bool read(std::istream& file, std::vector<Value>& values, std::size_t count) {
  values.resize(count);
  return file
      .read(reinterpret_cast<char*>(values.data()), static_cast<std::streamsize>(count * sizeof(Value)))
      .good();
}

}  // namespace

int main(int count, char** words) {
  if (count != 5) return 2;
  const std::span arguments(words, 5);
  std::ifstream file(arguments[1], std::ios::binary);
  const std::size_t agents = std::stoul(arguments[2]);
  const std::size_t casts = std::stoul(arguments[3]);
  std::vector<Frame> frames;
  for (Frame frame; read(file, frame.x, agents) && read(file, frame.y, agents) &&
                    read(file, frame.shape, casts) && read(file, frame.caster, casts) &&
                    read(file, frame.facing, casts) && read(file, frame.radius, casts);) {
    frame.build_casts();
    frames.push_back(frame);
  }
  if (frames.empty()) return 2;

  AgentIndex index;
  HitLists hits;
  std::size_t total = 0;
  for (const bool build : {false, true}) {
    std::vector<double> times(std::stoul(arguments[4]));
    for (std::size_t tick = 0; tick < times.size(); ++tick) {
      Frame& frame = frames[tick % frames.size()];
      const auto start = std::chrono::steady_clock::now();
      index.assign({.count = agents, .x = frame.x.data(), .y = frame.y.data()});
      if (build) frame.build_casts();
      index.query(frame.casts, hits);
      times[tick] = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      total += hits.total_hits();
    }
    std::ranges::sort(times);
    std::printf("%.9f ", times[times.size() / 2]);
  }
  std::printf("%zu\n", total);
}
