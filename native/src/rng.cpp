#include "pairbench/rng.hpp"

#include <openssl/evp.h>

#include <bit>
#include <cstring>

#include "openssl.hpp"

namespace pairbench {
namespace {

static_assert(std::endian::native == std::endian::little, "words are read straight from bytes");

EVP_CIPHER_CTX* stream_cipher() {
  static thread_local const auto context = [] {
    auto made = openssl::own(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    openssl::check(EVP_EncryptInit_ex(made.get(), EVP_chacha20(), nullptr, nullptr, nullptr),
                   "ChaCha20");
    return made;
  }();
  return context.get();
}

template <class T>
std::span<std::uint8_t> bytes_at(T* values, std::size_t count) {
  return {reinterpret_cast<std::uint8_t*>(values), count * sizeof(T)};
}

}  // namespace

void Rng::fill(std::span<std::uint8_t> out) {
  while (!out.empty()) {
    if (used_ == buffer_size) {
      // Each refill has its own nonce, so that all generators can share one cipher context.
      const std::array<Word, 2> iv = {0, refills_++};
      EVP_CIPHER_CTX* cipher = stream_cipher();
      openssl::check(EVP_EncryptInit_ex(cipher, nullptr, nullptr, key_.data(),
                                        reinterpret_cast<const std::uint8_t*>(iv.data())));
      buffer_ = {};
      int written = 0;
      openssl::check(
          EVP_EncryptUpdate(cipher, buffer_.data(), &written, buffer_.data(), buffer_size));
      used_ = 0;
    }
    const std::size_t size = std::min(out.size(), buffer_size - used_);
    std::memcpy(out.data(), &buffer_[used_], size);
    used_ += size;
    out = out.subspan(size);
  }
}

Bytes Rng::bytes(Index size) {
  Bytes result(size);
  fill(result);
  return result;
}

Seed Rng::seed() {
  Seed result;
  fill(result);
  return result;
}

Index Rng::below(Index bound) {
  require(bound != 0, "there is nothing to draw from");
  const Word biased = -Word{bound} % bound;
  Word drawn = 0;
  do {
    fill(bytes_at(&drawn, 1));
  } while (drawn < biased);
  return drawn % bound;
}

void Rng::draw_scalar(const backend::ScalarField& field, Word* out) {
  const std::size_t spare_bits = 64 * field.words - field.bits;
  do {
    fill(bytes_at(out, field.words));
    out[field.words - 1] >>= spare_bits;
  } while (!field.is_reduced(out) ||
           std::all_of(out, out + field.words, [](Word word) { return word == 0; }));
  field.from_integer(out, out);
}

Fr Rng::scalar() {
  Fr result;
  draw_scalar(Fr::space(), result.words());
  return result;
}

Vector<Fr> Rng::scalars(Index count) {
  const backend::ScalarField& field = Fr::space();
  backend::PackedArray result(field, count);
  for (Index i = 0; i < count; ++i) draw_scalar(field, result.slot(i));
  return Vector<Fr>(std::move(result));
}

}  // namespace pairbench
