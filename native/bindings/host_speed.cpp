// A fixed loop, whose time shows the host's speed beside a measurement and during a long one.
#include "host_speed.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>

namespace pairbench::bindings {
namespace {

// Schoolbook products fill a core as field arithmetic does, and so slow down with it when another
// thread shares the core. A chain of dependent operations would notice only a slower clock.
std::int64_t time_products() {
  __extension__ using DoubleWord = unsigned __int128;
  constexpr std::size_t words = 4;
  std::array<Word, words> a{3, 5, 7, 11};
  std::array<Word, words> b{13, 17, 19, 23};
  const std::int64_t start = nanoseconds(CLOCK_MONOTONIC);
  for (int step = 0; step < 500; ++step) {
    std::array<Word, 2 * words> product{};
    asm volatile("" : : "r"(a.data()), "r"(b.data()) : "memory");
#pragma GCC unroll 4
    for (std::size_t i = 0; i < words; ++i) {
      Word carry = 0;
#pragma GCC unroll 4
      for (std::size_t j = 0; j < words; ++j) {
        const DoubleWord sum = (static_cast<DoubleWord>(a[i]) * b[j]) + product[i + j] + carry;
        product[i + j] = static_cast<Word>(sum);
        carry = static_cast<Word>(sum >> 64U);
      }
      product[i + words] = carry;
    }
    asm volatile("" : : "r"(product.data()) : "memory");
  }
  return nanoseconds(CLOCK_MONOTONIC) - start;
}

// Its time changes only when the host's speed does. The median ignores an interrupt.
double reference_loop() {
  std::array passes{time_products(), time_products(), time_products()};
  std::ranges::sort(passes);
  return 1e-9 * static_cast<double>(passes[1]);
}

// Of the passes that a signal has run since the watch began.
std::atomic<int> watched_passes;
std::atomic<double> watched_speeds;  // the sum of their passes a second

#ifdef __linux__
std::optional<timer_t> speed_timer;

void stop_speed_timer() {
  if (speed_timer) timer_delete(*speed_timer);
  speed_timer.reset();
}

// A short call ends before the first signal, and a long one pays under a thousandth. The clock is
// the thread's own: it wakes no sleeper, and a timer on the process's would coarsen `cpu_time`.
void start_speed_timer() {
  constexpr timespec period{.tv_sec = 0, .tv_nsec = 40'000'000};
  struct sigaction action{};
  action.sa_flags = SA_RESTART;
  action.sa_handler = [](int) {
    watched_speeds = watched_speeds + (1e9 / static_cast<double>(time_products()));
    ++watched_passes;
  };
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGRTMIN;
  timer_t timer{};
  if (sigaction(SIGRTMIN, &action, nullptr) == 0 &&
      timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0) {
    const itimerspec periodic{.it_interval = period, .it_value = period};
    timer_settime(timer, 0, &periodic, nullptr);
    speed_timer = timer;
  }
}
#else
void start_speed_timer() {}
void stop_speed_timer() {}
#endif

void start_speed_watch() {
  stop_speed_timer();
  watched_speeds = 1 / reference_loop();
  watched_passes = 1;
  start_speed_timer();
}

// The loop's seconds at the mean speed since the start, and the number of passes behind that.
std::pair<double, int> stop_speed_watch() {
  stop_speed_timer();
  const int passes = watched_passes + 1;
  return {passes / (watched_speeds + (1 / reference_loop())), passes};
}

}  // namespace

void bind_host_speed(py::module_& module) {
  module.def("reference_loop", reference_loop);
  module.def("start_speed_watch", start_speed_watch);
  module.def("stop_speed_watch", stop_speed_watch);
}

}  // namespace pairbench::bindings
