#pragma once

#include <cstdint>
#include <functional>
#include <hitgrid/geometry/executor.hpp>
#include <hitgrid/geometry/strided.hpp>
#include <hitgrid/hits/cast.hpp>
#include <hitgrid/hits/method.hpp>
#include <hitgrid/hits/reason.hpp>
#include <memory>
#include <span>
#include <vector>

namespace hitgrid {

/// The caller's own agents, read in place. Element i goes to slot i.
struct AgentArrays {
  std::size_t count = 0;
  Numbers x{};
  Numbers y{};
  Numbers body{};                   ///< Optional: 0.
  Strided<std::uint32_t> layers{};  ///< Optional: 1.
  Strided<std::uint8_t>
      present{};        ///< Optional. Where it is 0, the slot is empty and its other fields unread.
  Numbers elevation{};  ///< Optional: 0.
  Numbers height{};     ///< Optional: 0.
};

/// A view of the agents, which must outlive it.
AgentArrays arrays_from(std::span<const Agent> agents);

/// What queries cost. Each query adds to it.
struct Work {
  std::uint64_t cells_visited = 0;
  std::uint64_t agents_tested = 0;
  std::uint64_t hits = 0;
};

struct QueryOptions {
  /// The game's own filter (alive, hostile). It runs before `limit`, and is given the cast's place
  /// in its batch, or 0 for a single cast. A batch on an executor calls it from several threads.
  std::function<bool(std::size_t cast, Slot slot)> accept{};
  /// By slot: at equal distance `limit` keeps the lower key. Without keys, the lower slot.
  Strided<std::uint64_t> tie_keys{};
  /// Sorts each cast's hits by slot. Otherwise a shot's and a chain's come in their order, and others in one
  /// that is unspecified but repeatable.
  bool sorted = false;
  Work* work = nullptr;
  /// Agents out of sight are spared, before `accept` and `limit`. Not owned.
  const Walls* walls = nullptr;
  TileLine lines = TileLine::exact;
};

/// The answers to a batch of casts. Reuse one, and batches stop allocating.
class HitLists {
 public:
  HitLists();
  HitLists(HitLists&&) noexcept;
  HitLists& operator=(HitLists&&) noexcept;
  ~HitLists();

  /// The number of casts.
  std::size_t size() const;
  /// Whom that cast hit. Valid until the next batch.
  std::span<const Slot> operator[](std::size_t cast) const;
  std::size_t total_hits() const;

 private:
  friend class AgentIndex;
  struct State;
  std::unique_ptr<State> state_;
};

/// Agents in numbered slots, and the index that one method needs to answer casts among them.
/// Const calls are safe from many threads at once. A bad value throws InputError and changes nothing.
class AgentIndex {
 public:
  explicit AgentIndex(const Method& method = {});
  AgentIndex(AgentIndex&&) noexcept;
  AgentIndex& operator=(AgentIndex&&) noexcept;
  ~AgentIndex();

  /// Adds or replaces one agent. These three are cheap enough to call between any two casts.
  void set(Slot slot, const Agent& agent);
  /// Keeps all else of the agent. The slot must be in use.
  void move(Slot slot, Vec2 position);
  /// Does nothing to an empty slot.
  void remove(Slot slot);

  /// Replaces all agents: the fast way when most have moved.
  void assign(const AgentArrays& agents, Executor* executor = nullptr);
  void assign(std::span<const Agent> agents, Executor* executor = nullptr);

  /// Replaces the contents of `hits` with the slots that the cast hits.
  void query(const Cast& cast, std::vector<Slot>& hits, const QueryOptions& options = {}) const;
  /// Faster than one cast at a time. Hits and their order are the same with any executor, or none.
  void query(std::span<const Cast> casts, HitLists& hits, const QueryOptions& options = {},
             Executor* executor = nullptr) const;

  /// Why the cast hits or spares the agent in a slot, by the hit rule and with `accept` and `limit`. Under a
  /// `limit` it costs a query, and then an approximate algorithm decides who comes first.
  Ruling ruling(const Cast& cast, Slot slot, const QueryOptions& options = {}) const;

  /// The ground whose agents a query for this cast tests, as the index's cells or rows of them, for display.
  /// A batch may test less. Empty for an algorithm without an index.
  std::vector<Box> visited_cells(const Cast& cast) const;

  std::optional<Agent> find(Slot slot) const;
  /// The number of slots in use.
  std::size_t size() const;
  const Method& method() const;
  std::size_t memory_bytes() const;

 private:
  friend class Shot;
  void near_line(Vec2 from, Vec2 to, double reach, std::vector<Slot>& found) const;

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hitgrid
