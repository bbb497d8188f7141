#include "openssl.hpp"

#include <openssl/ecerr.h>
#include <openssl/err.h>

#include <new>
#include <string>

namespace pairbench::openssl {
namespace {

bool says_unavailable(unsigned long error) {
  const int reason = ERR_GET_REASON(error);
  return reason == ERR_R_UNSUPPORTED || reason == ERR_R_FETCH_FAILED ||
         (ERR_GET_LIB(error) == ERR_LIB_EC && reason == EC_R_UNKNOWN_GROUP);
}

}  // namespace

void throw_failure(std::string_view wanted) {
  const char* first_reason = ERR_reason_error_string(ERR_peek_error());
  bool lacks_memory = false;
  bool unavailable = false;
  while (const unsigned long error = ERR_get_error()) {
    lacks_memory |= ERR_GET_REASON(error) == ERR_R_MALLOC_FAILURE;
    unavailable |= says_unavailable(error);
  }
  if (lacks_memory) throw std::bad_alloc();
  if (unavailable && !wanted.empty()) {
    throw Unavailable("this system's OpenSSL lacks " + std::string(wanted));
  }
  const std::string failed = "an OpenSSL call failed";
  throw std::runtime_error(first_reason == nullptr ? failed : failed + ": " + first_reason);
}

void throw_not_made(std::string_view wanted) {
  // A bare allocation leaves no error, and neither does one with no memory left to note it in.
  if (ERR_peek_error() == 0) throw std::bad_alloc();
  throw_failure(wanted);
}

}  // namespace pairbench::openssl
