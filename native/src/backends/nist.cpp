// The NIST curves. OpenSSL supplies their constants, scalar multiplication and decompression.
// It exposes no field arithmetic, so additions use ours, where the toolbox can batch them.

// Only the deprecated calls exchange a point without an inversion.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/obj_mac.h>

#include <map>

#include "../openssl.hpp"
#include "jacobian.hpp"
#include "montgomery.hpp"
#include "pairbench/symmetric.hpp"
#include "registry.hpp"

namespace pairbench::backend {
namespace {

using openssl::check;
using openssl::own;
using openssl::Owned;

Owned<BIGNUM> new_number() { return own(BN_new(), BN_free); }

void load(BIGNUM* number, const Word* words, std::size_t count) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(words);
  if (BN_lebin2bn(bytes, static_cast<int>(count * sizeof(Word)), number) == nullptr)
    openssl::throw_not_made();
}

void store(Word* words, std::size_t count, const BIGNUM* number) {
  auto* bytes = reinterpret_cast<std::uint8_t*>(words);
  check(BN_bn2lebinpad(number, bytes, static_cast<int>(count * sizeof(Word))));
}

mpz_class integer_of(const BIGNUM* number) {
  std::array<Word, MontgomeryField::max_words> words{};
  store(words.data(), words.size(), number);
  return backend::integer_of(words.data(), words.size());
}

mpz_class coefficient_a(const EC_GROUP* curve) {
  const auto a = new_number();
  check(EC_GROUP_get_curve(curve, nullptr, a.get(), nullptr, nullptr));
  return integer_of(a.get());
}

// Points are encoded as in SEC 1, compressed, but the identity is zeros of the same length.
class NistGroup final : public JacobianGroup<MontgomeryField> {
 public:
  NistGroup(const ScalarField& scalar_field, const EC_GROUP* curve)
      : JacobianGroup(scalar_field, MontgomeryField(integer_of(EC_GROUP_get0_field(curve))),
                      coefficient_a(curve), 1 + ceil_div(EC_GROUP_get_degree(curve), 8)),
        curve_(curve),
        point_(own(EC_POINT_new(curve), EC_POINT_free)),
        result_(own(EC_POINT_new(curve), EC_POINT_free)) {}

  void generator(Word* out) const override { from_openssl(out, EC_GROUP_get0_generator(curve_)); }

  void pow(Word* out, const Word* a, const Word* scalar) const override {
    const std::size_t n = field().words();
    Number integer;
    for (std::size_t i = 0; i < coordinates_.size(); ++i) {
      field().to_integer(integer.data(), a + i * n);
      load(coordinates_[i].get(), integer.data(), n);
    }
    check(EC_POINT_set_Jprojective_coordinates_GFp(curve_, point_.get(), coordinates_[0].get(),
                                                   coordinates_[1].get(), coordinates_[2].get(),
                                                   context_.get()));
    if (EC_POINT_is_at_infinity(curve_, point_.get()) != 0) return identity(out);
    scalars.to_integer(integer.data(), scalar);
    load(scalar_.get(), integer.data(), scalars.words);
    check(
        EC_POINT_mul(curve_, result_.get(), nullptr, point_.get(), scalar_.get(), context_.get()));
    from_openssl(out, result_.get());
  }

  // Try and increment. The cofactor is 1.
  void hash(Word* out, std::string_view domain, ByteView message) const override {
    Rng candidates(digest(domain, message));
    const std::size_t spare_bits = 8 * (encoded_bytes - 1) - EC_GROUP_get_degree(curve_);
    Bytes encoded(encoded_bytes);
    do {
      candidates.fill(encoded);
      encoded[0] = 2U | (encoded[0] & 1U);
      encoded[1] >>= spare_bits;
    } while (!decompress(encoded.data()));
    from_openssl(out, point_.get());
  }

  void encode(std::uint8_t* bytes, const Word* packed) const override {
    std::fill_n(bytes, encoded_bytes, 0);
    if (is_identity(packed)) return;
    Number integer;
    field().to_integer(integer.data(), y(packed));
    bytes[0] = 2U | (integer[0] & 1U);
    field().to_integer(integer.data(), packed);
    const auto* little_endian = reinterpret_cast<const std::uint8_t*>(integer.data());
    std::reverse_copy(little_endian, little_endian + encoded_bytes - 1, bytes + 1);
  }

  bool decode(Word* packed, const std::uint8_t* bytes) const override {
    Point point{};
    if (std::any_of(bytes, bytes + encoded_bytes, [](std::uint8_t byte) { return byte != 0; })) {
      if (!decompress(bytes)) return false;
      from_openssl(point.data(), point_.get());
    }
    const Word* working = point.data();
    pack(packed, {&working, 1});
    return true;
  }

 private:
  std::optional<StoredField> stored_field() const override {
    const MontgomeryField& f = field();
    if (f.words() > StoredField::most_words) return std::nullopt;
    StoredField stored{f.words(),
                       {},
                       {},
                       std::bind_front(&MontgomeryField::add, &f),
                       std::bind_front(&MontgomeryField::multiply, &f),
                       std::bind_front(&MontgomeryField::invert, &f)};
    store(stored.modulus.data(), f.words(), EC_GROUP_get0_field(curve_));
    copy(stored.one.data(), f.one());
    copy(stored.curve_a.data(), coefficient());
    return stored;
  }

  bool decompress(const std::uint8_t* bytes) const {
    if (EC_POINT_oct2point(curve_, point_.get(), bytes, encoded_bytes, context_.get()) == 1) {
      return true;
    }
    ERR_clear_error();
    return false;
  }

  void from_openssl(Word* out, const EC_POINT* point) const {
    check(EC_POINT_get_Jprojective_coordinates_GFp(curve_, point, coordinates_[0].get(),
                                                   coordinates_[1].get(), coordinates_[2].get(),
                                                   context_.get()));
    const std::size_t n = field().words();
    for (const Owned<BIGNUM>& coordinate : coordinates_) {
      store(out, n, coordinate.get());
      field().from_integer(out, out);
      out += n;
    }
  }

  const EC_GROUP* curve_;
  // Working memory, kept so that a multiplication does not pay for allocating it.
  Owned<EC_POINT> point_;
  Owned<EC_POINT> result_;
  Owned<BN_CTX> context_ = own(BN_CTX_new(), BN_CTX_free);
  Owned<BIGNUM> scalar_ = new_number();
  std::array<Owned<BIGNUM>, 3> coordinates_ = {new_number(), new_number(), new_number()};
};

struct NistCurve {
  NistCurve(int nid, const std::string& name)
      : curve(own(EC_GROUP_new_by_curve_name(nid), EC_GROUP_free, "the curve " + name)),
        scalars(integer_of(EC_GROUP_get0_order(curve.get()))),
        group(scalars, curve.get()) {}

  Owned<EC_GROUP> curve;
  MontgomeryScalars scalars;
  NistGroup group;
};

}  // namespace

std::optional<Curve> open_nist_curve(std::string_view name) {
  static const std::map<std::string_view, int> nids = {{"p192", NID_X9_62_prime192v1},
                                                       {"p224", NID_secp224r1},
                                                       {"p256", NID_X9_62_prime256v1},
                                                       {"p384", NID_secp384r1},
                                                       {"p521", NID_secp521r1}};
  static auto& opened = *new std::map<int, NistCurve>();
  const auto nid = nids.find(name);
  if (nid == nids.end()) return std::nullopt;
  const NistCurve& curve =
      opened.try_emplace(nid->second, nid->second, std::string(name)).first->second;
  return Curve{.name = std::string(name), .scalars = &curve.scalars, .groups = {&curve.group}};
}

}  // namespace pairbench::backend
