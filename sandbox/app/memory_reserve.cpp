#include "app/memory_reserve.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace hitgrid::sandbox {

void keep_memory_reserve() {
  static std::atomic<void*> reserve = nullptr;
  // It is never written to, so it takes addresses only.
  if (reserve == nullptr) reserve = std::malloc(std::size_t{64} << 20);
  std::set_new_handler([] {
    std::free(reserve.exchange(nullptr));
    throw std::bad_alloc();
  });
}

}  // namespace hitgrid::sandbox
