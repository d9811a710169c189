#include "analysis/audit/flight_guesses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/audit/audit_sample.hpp"
#include "solvers/log_shots.hpp"

namespace hitgrid::sandbox {
namespace {

constexpr std::size_t most_sampled_flights = 100;  // With faults, and as many without.

struct FlightGuess {
  enum class Kind { none, at_start, at_end, no_bodies, no_walls, nearest, ticks };

  Kind kind = Kind::none;
  const char* name = "";
  const char* subject = "";
  const char* words = "";
  double ticks_a_second = 0;
};

constexpr const char* tunnels = "wrong-shot-tunnels";
constexpr std::array flight_guesses{
    FlightGuess{FlightGuess::Kind::at_start, "ignoring flight", "ignoring flight",
                "the server hits the agents where they stand as the shot leaves, as if it had no speed"},
    FlightGuess{FlightGuess::Kind::at_end, "testing at the end", "testing at the end",
                "the server holds the shot's whole way against where the agents stand as it ends"},
    FlightGuess{FlightGuess::Kind::no_bodies, "bodies=none", "the body rule \"none\"", "bodies are ignored"},
    FlightGuess{FlightGuess::Kind::no_walls, "sight=none", "ignoring walls", "the shots fly through walls"},
    FlightGuess{FlightGuess::Kind::nearest, "wrong-shot-nearest", "wrong-shot-nearest",
                "a shot keeps the nearest centres in place of the bodies that it touches first"},
    FlightGuess{FlightGuess::Kind::ticks, tunnels, tunnels, "a shot is tested only at 10 ticks a second", 10},
    FlightGuess{FlightGuess::Kind::ticks, tunnels, tunnels, "a shot is tested only at 20 ticks a second", 20},
    FlightGuess{FlightGuess::Kind::ticks, tunnels, tunnels, "a shot is tested only at 30 ticks a second", 30},
    FlightGuess{FlightGuess::Kind::ticks, tunnels, tunnels, "a shot is tested only at 60 ticks a second",
                60}};

struct SampledFlight {
  std::uint32_t cast = 0;
  std::vector<Slot> nearby;
  std::vector<Slot> faulty;
};

std::optional<Touch> touch_at_a_tick(const LogShot& shot, Slot slot, const io::Track& track, double rate) {
  constexpr int most_ticks = 1000;
  const std::optional<Touch> first = shot.first_touch(slot, track);
  if (!first) return std::nullopt;
  const Flight& flight = shot.flight();
  const Cast& cast = flight.cast();
  for (int later = 0; later < most_ticks; ++later) {
    const double time = std::min((std::ceil(first->time * rate - 1e-9) + later) / rate, flight.duration());
    Touch touch{slot, time, time * cast.speed, flight.centre_at(time * cast.speed)};
    const std::optional<Agent> agent = track.at(shot.time_of(touch));
    touch.agent = agent.value_or(Agent());
    const double reach = cast.shape.radius + body_in_force(cast, touch.agent.body) + tolerance;
    if (agent && distance(touch.centre, agent->position) <= reach) return touch;
    if (time == flight.duration()) break;
  }
  return std::nullopt;
}

std::optional<Touch> guessed_touch(const FlightGuess& guess, const LogShot& shot, Slot slot,
                                   const io::Track& track, io::MapName map) {
  using Kind = FlightGuess::Kind;
  const Flight& flight = shot.flight();
  if (guess.kind == Kind::ticks) return touch_at_a_tick(shot, slot, track, guess.ticks_a_second);
  if (guess.kind != Kind::at_start && guess.kind != Kind::at_end) return shot.first_touch(slot, track);
  const double time = shot.time_of({.time = guess.kind == Kind::at_end ? flight.duration() : 0});
  const std::optional<Agent> agent = track.at(time);
  return agent && io::maps_match(map, track.map_at(time)) ? flight.touch(slot, *agent) : std::nullopt;
}

/// Rising.
std::vector<Slot> guessed_hits(const FlightGuess& guess, const io::Encounter& log,
                               const SampledFlight& sampled) {
  io::CastRecord record = log.casts[sampled.cast];
  if (guess.kind == FlightGuess::Kind::no_bodies) record.cast.bodies = Bodies::none;
  if (guess.kind == FlightGuess::Kind::no_walls) record.cast.sight = Sight::none;
  const LogShot shot(log, record);
  std::vector<Touch> touches;
  for (const Slot slot : sampled.nearby) {
    std::optional<Touch> touch = guessed_touch(guess, shot, slot, log.tracks[slot], record.map);
    if (!touch || !shot.flight().ruling(*touch).hit()) continue;
    if (guess.kind == FlightGuess::Kind::nearest)
      touch->distance = distance(shot.flight().centre_at(0), touch->agent.position);
    touches.push_back(*touch);
  }
  sort_touches(touches);
  if (record.cast.limit > 0 && touches.size() > record.cast.limit) touches.resize(record.cast.limit);
  std::vector<Slot> slots(touches.size());
  std::ranges::transform(touches, slots.begin(), &Touch::slot);
  std::ranges::sort(slots);
  return slots;
}

/// Evenly over the log. Casts without a fault are what rules a guess out.
std::vector<SampledFlight> sample_flights(const io::Encounter& log, std::span<const Fault> faults,
                                          bool& whole) {
  std::array<std::vector<std::uint32_t>, 2> by_fault;
  for (std::uint32_t cast = 0; cast < log.casts.size(); ++cast) {
    if (log.in_flight(log.casts[cast]))
      by_fault[std::ranges::binary_search(faults, cast, {}, &Fault::cast) ? 1 : 0].push_back(cast);
  }
  whole = by_fault[1].size() <= most_sampled_flights;
  std::vector<SampledFlight> sample;
  if (by_fault[1].empty()) return sample;
  for (const std::vector<std::uint32_t>& casts : by_fault) {
    const std::size_t count = std::min(casts.size(), most_sampled_flights);
    for (std::size_t number = 0; number < count; ++number) {
      SampledFlight& sampled = sample.emplace_back();
      sampled.cast = casts[number * casts.size() / count];
      const io::CastRecord& record = log.casts[sampled.cast];
      const LogShot shot(record.cast, log.time_met(record), record.map, nullptr);
      for (Slot slot = 0; slot < log.tracks.size(); ++slot) {
        if (shot.gap(log.tracks[slot]).value_or(unbounded) <= record.cast.shape.length + tolerance)
          sampled.nearby.push_back(slot);
      }
      for (const Fault& fault : std::ranges::equal_range(faults, sampled.cast, {}, &Fault::cast))
        sampled.faulty.push_back(fault.agent);
    }
  }
  return sample;
}

}  // namespace

std::optional<Cause> explain_flights(const io::Encounter& log, const io::Answers& answers,
                                     std::span<const Fault> faults) {
  bool whole = true;
  const std::vector<SampledFlight> sample = sample_flights(log, faults, whole);
  const auto mistakes_of = [&](const FlightGuess& guess) {
    Mistakes mistakes;
    for (const SampledFlight& sampled : sample) {
      std::ranges::set_symmetric_difference(guessed_hits(guess, log, sampled), answers[sampled.cast],
                                            std::back_inserter(mistakes.emplace_back()));
    }
    return mistakes;
  };
  const Mistakes by_rule = mistakes_of({});
  Mistakes before;
  for (const SampledFlight& sampled : sample) before.push_back(sampled.faulty);

  std::optional<Cause> best;
  double best_votes = 0;
  for (const FlightGuess& guess : flight_guesses) {
    Mistakes after = mistakes_of(guess);
    for (std::size_t cast = 0; cast < sample.size(); ++cast) {
      // What was spared or forgiven is no mistake under a guess either.
      std::erase_if(after[cast], [&](Slot slot) {
        return std::ranges::binary_search(answers.spared(sample[cast].cast), slot) ||
               (std::ranges::binary_search(by_rule[cast], slot) &&
                !std::ranges::binary_search(before[cast], slot));
      });
    }
    const Fit fit(before, after);
    const double votes = fit.votes_for - fit.votes_against;
    // One or two faults match several guesses by chance.
    if (!fit.is_sound() || fit.explained < 3 || 2 * fit.votes_for <= fit.faulty_casts || votes <= best_votes)
      continue;
    best_votes = votes;
    best = {CauseKind::known_wrong, guess.name,
            fmt::format("{} explains {} of {} {}faults of shots in flight: {}", guess.subject, fit.explained,
                        fit.faults, whole ? "" : "sampled ", guess.words)};
  }
  return best;
}

}  // namespace hitgrid::sandbox
