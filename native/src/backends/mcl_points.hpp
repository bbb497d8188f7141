// G1 and G2 of mcl's curves. Each object is made while its curve is mcl's current one.
#pragma once

#include "glv.hpp"
#include "mcl_fields.hpp"
#include "mcl_hash.hpp"
#include "weierstrass.hpp"

namespace pairbench::backend {

// Up to this many terms mcl interleaves them, with its endomorphisms, and beats the toolbox.
inline constexpr std::size_t mcl_interleaved_terms = 8;

template <class Point, std::size_t limbs>
class MclPoints : public WeierstrassGroup<MclField<typename Point::Fp, limbs>> {
 public:
  using Field = MclField<typename Point::Fp, limbs>;

  // Without a standard generator, in hexadecimal, one is hashed.
  MclPoints(const ScalarField& scalar_field, const char* generator)
      : WeierstrassGroup<Field>(scalar_field, Field(), words_in<typename Point::Fp>,
                                Point::getSerializedByteSize()) {
    if (generator != nullptr) {
      generator_.deserializeHexStr(generator);
    } else {
      hash_to(generator_, "generator", {});
      generator_.normalize();
    }
  }

  void generator(Word* out) const final { as<Point>(out) = generator_; }
  bool equal(const Word* a, const Word* b) const final { return as<Point>(a) == as<Point>(b); }
  void multiply(Word* out, const Word* a, const Word* b) const final {
    Point::add(as<Point>(out), as<Point>(a), as<Point>(b));
  }
  void square(Word* out, const Word* a) const final { Point::dbl(as<Point>(out), as<Point>(a)); }
  void invert(Word* out, const Word* a) const final { Point::neg(as<Point>(out), as<Point>(a)); }
  void pow(Word* out, const Word* a, const Word* scalar) const final {
    Point::mul(as<Point>(out), as<Point>(a), as<mcl::Fr>(scalar));
  }
  void hash(Word* out, std::string_view domain, ByteView message) const final {
    hash_to(as<Point>(out), domain, message);
  }

  void accumulate(Word* value, Term term) const final {
    Point point = unpacked(term.packed);
    if (term.inverted) Point::neg(point, point);
    Point::add(as<Point>(value), as<Point>(value), point);
  }

  bool try_multi_pow(Word* out, const Word* packed, const Word* exponents,
                     std::size_t count) const final {
    if (count > mcl_interleaved_terms) return false;
    std::array<Point, mcl_interleaved_terms> points;
    for (std::size_t i = 0; i < count; ++i) points[i] = unpacked(packed + i * this->packed_words);
    Point::mulVec(as<Point>(out), points.data(), &as<mcl::Fr>(exponents), count);
    return true;
  }

  void encode(std::uint8_t* bytes, const Word* packed) const final {
    unpacked(packed).serialize(bytes, this->encoded_bytes);
  }

  bool decode(Word* packed, const std::uint8_t* bytes) const final {
    Point point;
    if (point.deserialize(bytes, this->encoded_bytes) != this->encoded_bytes) return false;
    const auto* working = reinterpret_cast<const Word*>(&point);
    this->pack(packed, {&working, 1});
    if (!this->is_identity(packed)) return true;
    // mcl overlooks some bytes of the identity's encoding.
    Bytes canonical(this->encoded_bytes);
    encode(canonical.data(), packed);
    return std::equal(canonical.begin(), canonical.end(), bytes);
  }

 private:
  std::optional<StoredField> stored_field() const final { return Field::stored(); }

  Point unpacked(const Word* packed) const {
    Point point;
    this->unpack(reinterpret_cast<Word*>(&point), packed);
    return point;
  }

  Point generator_;
};

// Both groups have the endomorphism (x, y) -> (βx, y), for a cube root of unity β.
template <class Point, std::size_t limbs>
class MclGlvPoints final : public MclPoints<Point, limbs> {
 public:
  MclGlvPoints(const ScalarField& scalar_field, const char* generator)
      : MclPoints<Point, limbs>(scalar_field, generator),
        beta_(cube_root_of_unity<mcl::Fp>()),
        lattice_(scalar_field.order, eigenvalue()) {}

  std::optional<SplitScalar> split(const Word* scalar) const override {
    return lattice_.split(integer(as<mcl::Fr>(scalar)));
  }

  void endomorphism(Word* packed_out, const Word* packed) const override {
    for (std::size_t at = 0; at < this->field().words(); at += words_in<mcl::Fp>) {
      MclField<mcl::Fp, limbs>::multiply(packed_out + at, packed + at, beta_.getUnit());
    }
    this->copy(this->y(packed_out), this->y(packed));
  }

 private:
  template <class F>
  static F cube_root_of_unity() {
    F root;
    F::squareRoot(root, -3);
    return (root - 1) / 2;
  }

  using Integer = std::array<Word, words_in<mcl::Fr>>;

  static Integer integer(const mcl::Fr& scalar) {
    Integer result{};
    scalar.getUnitArray(result.data());
    return result;
  }

  // Of the two cube roots of unity among the scalars, the one that belongs to β.
  Integer eigenvalue() const {
    Point point;
    this->generator(reinterpret_cast<Word*>(&point));
    Point image = point;
    if constexpr (std::is_same_v<Point, mcl::G1>) {
      image.x *= beta_;
    } else {
      mcl::Fp2::mulFp(image.x, image.x, beta_);
    }
    const auto lambda = cube_root_of_unity<mcl::Fr>();
    return integer(point * lambda == image ? lambda : lambda * lambda);
  }

  mcl::Fp beta_;
  GlvLattice lattice_;
};

}  // namespace pairbench::backend
