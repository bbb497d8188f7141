// For a family's header: operations whose precomputation a scheme may or may not have.
#pragma once

#include "pairbench/plugin.hpp"

// A scheme's function, or nullptr if it has none. For use within a template.
#define PAIRBENCH_IF_DEFINED(function)      \
  [] {                                      \
    if constexpr (requires { function; }) { \
      return function;                      \
    } else {                                \
      return nullptr;                       \
    }                                       \
  }()

namespace pairbench {

// Adds the precomputation to the table, and returns the operations that receive its result.
template <template <class...> class With, class Prepared, class... Parameters>
With<Prepared> preparing(Plugin& plugin, std::string_view name,
                         Prepared (*prepare)(Parameters...)) {
  plugin.operation(name, prepare);
  return {};
}

template <template <class...> class With>
With<> preparing(Plugin& /*plugin*/, std::string_view /*name*/, std::nullptr_t) {
  return {};
}

}  // namespace pairbench
