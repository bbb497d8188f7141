// Ownership and error checks for OpenSSL's C interface.
#pragma once

#include <memory>
#include <stdexcept>
#include <string_view>

namespace pairbench::openssl {

// This system's OpenSSL was built or configured without a curve or an algorithm.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Each throws what OpenSSL's errors amount to: std::bad_alloc, Unavailable or std::runtime_error.
// `wanted` names the curve or algorithm that the call asked for.
[[noreturn]] void throw_failure(std::string_view wanted = {});
[[noreturn]] void throw_not_made(std::string_view wanted = {});

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

template <class T>
Owned<T> own(T* pointer, void (*release)(T*), std::string_view wanted = {}) {
  if (pointer == nullptr) throw_not_made(wanted);
  return {pointer, release};
}

inline void check(int status, std::string_view wanted = {}) {
  if (status <= 0) throw_failure(wanted);
}

}  // namespace pairbench::openssl
