// A fixed loop, whose time shows the host's speed beside a measurement and during a long one.
#include "host_speed.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <tuple>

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

// Proportional to the core's clock, whoever shares the core: each product waits for the last.
double clock_rate() {
  const auto time_chain = [] {
    const std::int64_t start = nanoseconds(CLOCK_MONOTONIC);
    Word chained = 3;
    for (int step = 0; step < 1500; ++step) {
      chained *= chained;
      asm volatile("" : "+r"(chained));
    }
    return nanoseconds(CLOCK_MONOTONIC) - start;
  };
  return 1 / static_cast<double>(std::min({time_chain(), time_chain(), time_chain()}));
}

// Wide vectors lower some processors' clock, for up to 2 ms after the last of them.
double resting_clock_rate() {
  constexpr std::int64_t recovery = 2'000'000;
  constexpr std::int64_t kept_for = 100 * recovery;
  static std::int64_t rested_at = 0;
  static double rate = 0;
  if (const std::int64_t start = nanoseconds(CLOCK_MONOTONIC); start - rested_at > kept_for) {
    for (rate = 0, rested_at = start; rested_at - start < recovery;) {
      rate = std::max(rate, clock_rate());
      rested_at = nanoseconds(CLOCK_MONOTONIC);
    }
  }
  return rate;
}

// Of the passes since the watch began.
std::atomic<int> watched_passes;
std::atomic<double> watched_speeds;  // the sum of their passes a second
std::atomic<double> watched_clocks;  // the sum of their clock rates
double resting_clock = 1;

void note_pass(double seconds) {
  watched_speeds = watched_speeds + (1 / seconds);
  watched_clocks = watched_clocks + clock_rate();
  ++watched_passes;
}

#ifdef __linux__
std::optional<timer_t> speed_timer;

void stop_speed_timer() {
  if (speed_timer) timer_delete(*speed_timer);
  speed_timer.reset();
}

// A short call ends before the first signal, and a long one pays about a thousandth. The clock is
// the thread's own: it wakes no sleeper, and a timer on the process's would coarsen `cpu_time`.
void start_speed_timer() {
  constexpr timespec period{.tv_sec = 0, .tv_nsec = 40'000'000};
  struct sigaction action{};
  action.sa_flags = SA_RESTART;
  action.sa_handler = [](int) {
    time_products();  // the call has pushed the loop out of the caches
    note_pass(1e-9 * static_cast<double>(time_products()));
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
  resting_clock = resting_clock_rate();
  watched_speeds = watched_clocks = 0;
  watched_passes = 0;
  note_pass(reference_loop());
  start_speed_timer();
}

// Means since the start: the loop's seconds, and the clock as a share of the resting one. Then the
// number of passes behind them.
std::tuple<double, double, int> stop_speed_watch() {
  stop_speed_timer();
  note_pass(reference_loop());
  const int passes = watched_passes;
  return {passes / watched_speeds, watched_clocks / passes / resting_clock, passes};
}

}  // namespace

void bind_host_speed(py::module_& module) {
  module.def("reference_loop", reference_loop);
  module.def("clock_share", [] {
    const double now = clock_rate();
    return now / resting_clock_rate();
  });
  module.def("start_speed_watch", start_speed_watch);
  module.def("stop_speed_watch", stop_speed_watch);
}

}  // namespace pairbench::bindings
