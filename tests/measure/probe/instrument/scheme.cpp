#include <chrono>
#include <cstdlib>
#include <pairbench/pairbench.hpp>
#include <thread>
using namespace pairbench;
using namespace std::chrono;

namespace {

bool spin(Index us) {
  const auto end = steady_clock::now() + microseconds(us);
  while (steady_clock::now() < end) {
  }
  return true;
}

Index chain(Index length) {
  Index state = 3;
  for (Index i = 0; i < length; ++i) state = state * state + 1;
  return state >> 1U;
}

bool nap() {
  std::this_thread::sleep_for(milliseconds(20));
  return true;
}

struct SlowToFree {
  std::shared_ptr<void> guard{nullptr, [](void*) { nap(); }};
};

struct Held {
  Bytes bytes;
};

// By malloc, which a hook on `new` would miss.
bool buffer(Index size) {
  void* volatile block = std::malloc(size);
  std::free(block);
  return true;
}

// As the toolbox's large arrays are. Two, so that no luck of one address can hide the slack.
bool aligned_buffer(Index size) {
  void* volatile first = std::aligned_alloc(Index{2} << 20U, size);
  void* volatile second = std::aligned_alloc(Index{2} << 20U, size);
  std::free(first);
  std::free(second);
  return true;
}

void describe(Plugin& plugin) {
  for (const char* name : {"spin_10us", "spin_1ms", "spin_200ms"}) plugin.operation(name, spin);
  plugin.operation("empty", +[] { return true; });
  plugin.operation("chain", chain);
  plugin.operation("double_chain", chain);
  plugin.operation("slow_outside", +[](Index us) { return spin(us), SlowToFree(); });
  plugin.operation("sleep", nap);
  plugin.operation("hold", +[](Index size) { return Held{Bytes(size, 1)}; });
  plugin.operation("buffer", buffer);
  plugin.operation("aligned_buffer", aligned_buffer);
  plugin.operation("distinct", +[](Rng& rng) { return rng.bytes(16); });
}

}  // namespace

PAIRBENCH_PLUGIN(describe);
