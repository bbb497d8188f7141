// The clocks, and how fast the host is running.
#pragma once

#include <ctime>

#include "bindings.hpp"

namespace pairbench::bindings {

inline std::int64_t nanoseconds(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return std::int64_t{now.tv_sec} * 1'000'000'000 + now.tv_nsec;
}

void bind_host_speed(py::module_& module);

}  // namespace pairbench::bindings
