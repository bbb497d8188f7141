#include "pairbench/sha512.hpp"

#include <openssl/evp.h>

#include "openssl.hpp"
#include "pairbench/counts.hpp"

namespace pairbench {
namespace {

Counter hashes("sha512");
Counter hashed_bytes("sha512_bytes");

}  // namespace

Digest512 sha512(std::initializer_list<ByteView> parts) {
  using openssl::check;
  static const auto algorithm =
      openssl::own(EVP_MD_fetch(nullptr, "SHA512", nullptr), EVP_MD_free, "SHA-512");
  static thread_local const auto context = openssl::own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  hashes.add();
  check(EVP_DigestInit_ex(context.get(), algorithm.get(), nullptr));
  for (const ByteView part : parts) {
    hashed_bytes.add(part.size());
    check(EVP_DigestUpdate(context.get(), part.data(), part.size()));
  }
  Digest512 result;
  check(EVP_DigestFinal_ex(context.get(), result.data(), nullptr));
  return result;
}

}  // namespace pairbench
