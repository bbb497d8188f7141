// mcl's pairing curves: GT, the pairing, and choosing a curve.
#include <map>

#include "mcl_lines.hpp"
#include "mcl_points.hpp"
#include "mcl_subgroups.hpp"
#include "registry.hpp"

namespace pairbench::backend {
namespace {

using mcl::Fp12;

class MclTarget final : public Group, public Pairing {
 public:
  MclTarget(const Group& g1, const Group& g2)
      : Group(g1.scalars, words_in<Fp12>, words_in<Fp12>, 12 * mcl::Fp::getByteSize()) {
    mcl::G1 p;
    mcl::G2 q;
    g1.generator(reinterpret_cast<Word*>(&p));
    g2.generator(reinterpret_cast<Word*>(&q));
    mcl::pairing(generator_, p, q);
  }

  void identity(Word* out) const override { as<Fp12>(out) = one_; }
  void generator(Word* out) const override { as<Fp12>(out) = generator_; }
  bool equal(const Word* a, const Word* b) const override { return as<Fp12>(a) == as<Fp12>(b); }
  void multiply(Word* out, const Word* a, const Word* b) const override {
    if (as<Fp12>(a).isOne()) {
      as<Fp12>(out) = as<Fp12>(b);
    } else if (as<Fp12>(b).isOne()) {
      as<Fp12>(out) = as<Fp12>(a);
    } else {
      Fp12::mul(as<Fp12>(out), as<Fp12>(a), as<Fp12>(b));
    }
  }
  void square(Word* out, const Word* a) const override {
    cyclotomic_square(as<Fp12>(out), as<Fp12>(a));
  }
  void invert(Word* out, const Word* a) const override {
    Fp12::unitaryInv(as<Fp12>(out), as<Fp12>(a));
  }
  void pow(Word* out, const Word* a, const Word* scalar) const override {
    Fp12::pow(as<Fp12>(out), as<Fp12>(a), as<mcl::Fr>(scalar));
  }

  bool try_multi_pow(Word* out, const Word* packed, const Word* exponents,
                     std::size_t count) const override {
    constexpr std::size_t most_terms = 16;  // mcl splits these exponents four ways
    if (count > most_terms) return false;
    Fp12::powVec(as<Fp12>(out), &as<Fp12>(packed), &as<mcl::Fr>(exponents), count);
    return true;
  }

  void encode(std::uint8_t* bytes, const Word* packed) const override {
    as<Fp12>(packed).serialize(bytes, encoded_bytes);
  }
  bool decode(Word* packed, const std::uint8_t* bytes) const override {
    return as<Fp12>(packed).deserialize(bytes, encoded_bytes) == encoded_bytes &&
           in_gt(as<Fp12>(packed));
  }

  std::vector<Word> store_lines(const Word* g2) const override {
    return lines_.store(as<mcl::G2>(g2));
  }
  void miller_loop(Word* out, std::span<const Word* const> g1, std::span<const Word* const> g2,
                   std::span<const FixedPair> fixed) const override {
    if (!fixed.empty() || g2.size() >= MclLines::many_points) {
      as<Fp12>(out) = lines_.run(g1, normalized<mcl::G2>(g2), fixed);
      return;
    }
    if (g1.size() == 1) {
      return mcl::millerLoop(as<Fp12>(out), as<mcl::G1>(g1[0]), as<mcl::G2>(g2[0]));
    }
    const std::vector<mcl::G1> p = normalized<mcl::G1>(g1);
    const std::vector<mcl::G2> q = normalized<mcl::G2>(g2);
    mcl::millerLoopVec(as<Fp12>(out), p.data(), q.data(), p.size());
  }
  void final_exponentiation(Word* out, const Word* value) const override {
    mcl::finalExp(as<Fp12>(out), as<Fp12>(value));
  }

 private:
  // Otherwise the loop spends an inversion on each point.
  template <class Point>
  static std::vector<Point> normalized(std::span<const Word* const> working) {
    std::vector<Point> points;
    points.reserve(working.size());
    for (const Word* point : working) points.push_back(as<Point>(point));
    // mcl takes the address of the first, even of none.
    if (!points.empty()) Point::normalizeVec(points.data(), points.data(), points.size());
    return points;
  }

  Fp12 one_ = 1;
  Fp12 generator_;
  MclLines lines_{curve_seed()};
};

struct Definition {
  const mcl::CurveParam* parameters;
  const char* g1_generator = nullptr;
  const char* g2_generator = nullptr;
};

void make_current(const mcl::CurveParam& parameters) {
  mcl::initPairing(parameters);
  adopt_subgroups(parameters);
  // BLS12-381 has a standard point encoding; the other curves use mcl's.
  mcl::Fp::setETHserialization(parameters == mcl::BLS12_381);
}

template <std::size_t limbs>
Curve make_curve(std::string_view name, const Definition& definition) {
  const auto* scalars = new MclScalars();
  const auto* g1 = new MclGlvPoints<mcl::G1, limbs>(*scalars, definition.g1_generator);
  const auto* g2 = new MclGlvPoints<mcl::G2, limbs>(*scalars, definition.g2_generator);
  const auto* gt = new MclTarget(*g1, *g2);
  return {std::string(name), scalars, {g1, g2, gt}, gt};
}

}  // namespace

std::string mcl_version() {
  // The number 0xABC stands for A.BC.
  const auto digit = [](int place) { return std::to_string(mcl::version / place % 16); };
  return digit(256) + "." + digit(16) + digit(1);
}

std::optional<Curve> open_mcl_curve(std::string_view name) {
  static const std::map<std::string_view, Definition> definitions = {
      {"bn254", {&mcl::BN254}},
      {"bn_snark", {&mcl::BN_SNARK1}},
      {"bls12_377", {&mcl::BLS12_377}},
      {"bls12_381",
       {&mcl::BLS12_381,
        "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00a"
        "db22c6bb",
        "93e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d05"
        "5d042b7e024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbef"
        "d48056c8c121bdb8"}}};
  static auto& opened = *new std::map<std::string_view, Curve>();

  const auto found = definitions.find(name);
  if (found == definitions.end()) return std::nullopt;
  const auto& [key, definition] = *found;
  make_current(*definition.parameters);
  if (!opened.contains(key)) {
    opened[key] = mcl::Fp::getUnitSize() == 4 ? make_curve<4>(key, definition)
                                              : make_curve<6>(key, definition);
  }
  return opened[key];
}

}  // namespace pairbench::backend
