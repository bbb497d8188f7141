#include "pairbench/symmetric.hpp"

#include <openssl/evp.h>

#include "openssl.hpp"

namespace pairbench {
namespace {

using openssl::check;

Counter boxes("box");
Counter box_bytes("box_bytes");
Counter digests("digest");
Counter digest_bytes("digest_bytes");

Digest uncounted_digest(std::string_view domain, ByteView message) {
  static const auto sha256 =
      openssl::own(EVP_MD_fetch(nullptr, "SHA256", nullptr), EVP_MD_free, "SHA-256");
  static thread_local const auto context = openssl::own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  require(domain.size() <= UINT8_MAX, "a hash's domain is longer than 255 bytes");
  const auto length = static_cast<std::uint8_t>(domain.size());
  check(EVP_DigestInit_ex(context.get(), sha256.get(), nullptr));
  check(EVP_DigestUpdate(context.get(), &length, 1));
  check(EVP_DigestUpdate(context.get(), domain.data(), domain.size()));
  check(EVP_DigestUpdate(context.get(), message.data(), message.size()));
  Digest result;
  check(EVP_DigestFinal_ex(context.get(), result.data(), nullptr));
  return result;
}

// Looking an algorithm up costs more than a short message does, so contexts are kept.
EVP_CIPHER_CTX* box_cipher() {
  static thread_local const auto context = [] {
    auto made = openssl::own(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    check(EVP_CipherInit_ex(made.get(), EVP_chacha20_poly1305(), nullptr, nullptr, nullptr, 1),
          "ChaCha20-Poly1305");
    return made;
  }();
  return context.get();
}

void update(EVP_CIPHER_CTX* cipher, std::uint8_t* out, ByteView in) {
  constexpr std::size_t most = std::size_t{1} << 30U;  // OpenSSL counts bytes in an int
  box_bytes.add(in.size());
  for (std::size_t done = 0; done < in.size(); done += most) {
    int written = 0;
    check(EVP_CipherUpdate(cipher, out == nullptr ? nullptr : out + done, &written, &in[done],
                           static_cast<int>(std::min(most, in.size() - done))));
  }
}

EVP_CIPHER_CTX* start_box(ByteView secret, ByteView associated, bool sealing) {
  const Digest key = uncounted_digest("box", secret);
  boxes.add();
  const std::array<std::uint8_t, 12> nonce{};
  EVP_CIPHER_CTX* cipher = box_cipher();
  check(EVP_CipherInit_ex(cipher, nullptr, nullptr, key.data(), nonce.data(), sealing ? 1 : 0));
  update(cipher, nullptr, associated);
  return cipher;
}

bool finish_box(EVP_CIPHER_CTX* cipher) {
  std::array<std::uint8_t, box_overhead> unused{};
  int written = 0;
  return EVP_CipherFinal_ex(cipher, unused.data(), &written) > 0;
}

}  // namespace

Digest digest(std::string_view domain, ByteView message) {
  digests.add();
  digest_bytes.add(message.size());
  return uncounted_digest(domain, message);
}

Bytes seal(ByteView secret, ByteView message, ByteView associated) {
  Bytes box(message.size() + box_overhead);
  EVP_CIPHER_CTX* cipher = start_box(secret, associated, true);
  update(cipher, box.data(), message);
  check(finish_box(cipher) ? 1 : 0);
  check(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_GET_TAG, box_overhead, &box[message.size()]));
  return box;
}

Bytes unseal(ByteView secret, ByteView box, ByteView associated) {
  require(box.size() >= box_overhead, "the box is too short");
  Bytes message(box.size() - box_overhead);
  std::array<std::uint8_t, box_overhead> tag{};
  std::copy_n(&box[message.size()], box_overhead, tag.begin());
  EVP_CIPHER_CTX* cipher = start_box(secret, associated, false);
  update(cipher, message.data(), box.first(message.size()));
  check(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_SET_TAG, box_overhead, tag.data()));
  require(finish_box(cipher), "the box does not open");
  return message;
}

}  // namespace pairbench
