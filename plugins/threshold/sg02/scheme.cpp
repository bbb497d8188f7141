// Shoup and Gennaro's TDH2: ElGamal, with a proof in the ciphertext and one in each share.
#include <threshold/elgamal.hpp>
using namespace pairbench;
using dealer::Base;
using dealer::Dleq;
using dealer::ProvenShares;

struct Sg02 {
  using PublicKey = elgamal::BindingKey;
  using VerificationKey = ProvenShares::Key;
  using SecretKey = dealer::SecretKey;
  using Share = dealer::ProvenShare;
  struct Header {
    G1 u, u_bar;
    Dleq proof;
    FIELDS(u, u_bar, proof);
  };

  struct Generators {
    Base g, g_bar;
  };
  struct Sender : elgamal::Sender {
    Base g_bar;
  };

  // Nobody knows its logarithm.
  static Base second_generator() { return Base(G1::hash("sg02 generator", {})); }

  // The nonce of the ciphertext's proof. To anyone without the key y^r it is as good as random.
  static Fr nonce(const G1& key) { return Fr::hash("sg02 nonce", to_bytes(key)); }

  static Dealt<PublicKey, VerificationKey, SecretKey> setup(Index n, Index t,
                                                            const Options& options, Rng& rng) {
    const dealer::Dealing dealing(n, t, rng);
    return {PublicKey::of(dealing, options), dealing.verification_key<G1>(), dealing.secret_keys()};
  }

  static Sender prepare_encrypt(const PublicKey& pk) {
    return {elgamal::Sender(pk.y), second_generator()};
  }

  // u = g^r and ū = ḡ^r, with a proof that they have one logarithm.
  static Ciphertext<Header> encrypt(const PublicKey& pk, const Sender& sender, const Bytes& label,
                                    const Bytes& message, Rng& rng) {
    const Fr r = rng.scalar();
    const Vector<G1> powers = sender.powers(r);
    const Fr s = nonce(powers[1]);
    const Base &g = sender.g, &g_bar = sender.g_bar;
    auto [u, box] = Sender::seal(powers, label, message);
    const Vector<G1> points{g.point, g_bar.point, u, pow(g_bar, r), pow(g, s), pow(g_bar, s)};
    const Fr e = Dleq::challenge("sg02 ciphertext", pk.context(label, box), points);
    return {{u, points[3], {e, s + e * r}}, label, std::move(box)};
  }

  static Generators prepare_verify_ciphertext(const PublicKey& pk) {
    return {Base(), second_generator()};
  }

  static bool verify_ciphertext(const PublicKey& pk, const Generators& generators,
                                const Ciphertext<Header>& ciphertext) {
    const auto& [g, g_bar] = generators;
    const auto& [u, u_bar, proof] = ciphertext.header;
    const G1 g_s = pow(g, proof.f) / pow(u, proof.e);
    const G1 g_bar_s = pow(g_bar, proof.f) / pow(u_bar, proof.e);
    return !u.is_identity() &&
           proof.e == Dleq::challenge("sg02 ciphertext",
                                      pk.context(ciphertext.label, ciphertext.box),
                                      {g.point, g_bar.point, u, u_bar, g_s, g_bar_s});
  }

  static ProvenShares prepare_share(const VerificationKey& vk) {
    return ProvenShares("sg02 share");
  }
  static constexpr auto prepare_verify_share = prepare_share;
  static constexpr auto prepare_verify_shares = prepare_share;

  static Share share(const VerificationKey& vk, const ProvenShares& proofs, const SecretKey& sk,
                     Index i, const Ciphertext<Header>& ciphertext, Rng& rng) {
    return proofs.make(vk, sk, i, elgamal::base_of(ciphertext), rng);
  }

  static bool verify_share(const VerificationKey& vk, const ProvenShares& proofs,
                           const Ciphertext<Header>& ciphertext, Index i, const Share& share) {
    return proofs.holds(vk, i, elgamal::base_of(ciphertext), share);
  }

  static Signers verify_shares(const VerificationKey& vk, const ProvenShares& proofs,
                               const Ciphertext<Header>& ciphertext, const Signers& S,
                               const std::vector<Share>& shares) {
    return proofs.culprits(vk, elgamal::base_of(ciphertext), S, shares);
  }

  static Bytes combine(const VerificationKey& vk, const Ciphertext<Header>& ciphertext,
                       const Signers& S, const std::vector<Share>& shares) {
    return elgamal::open(ciphertext, S, shares);
  }

  static elgamal::Sender prepare_combine_optimistic(const VerificationKey& vk) {
    return elgamal::Sender(vk.joint());
  }

  // Without a pairing, only r shows that the key is y^r. The key gives the nonce s, and f = s + e·r
  // then gives r. A sender who chose another nonce only makes the members check their shares.
  static Bytes combine_optimistic(const VerificationKey& vk, const elgamal::Sender& sender,
                                  const Ciphertext<Header>& ciphertext, const Signers& S,
                                  const std::vector<Share>& shares) {
    const G1 key = dealer::interpolate(S, shares);
    const auto& [e, f] = ciphertext.header.proof;
    require(!e.is_zero(), "the ciphertext is not valid");
    const Fr r = (f - nonce(key)) / e;
    require(pow(sender.g, r) == ciphertext.header.u && pow(sender.y, r) == key,
            "the shares do not give a key that can be confirmed");
    return elgamal::open(ciphertext, key);
  }
};

THRESHOLD_PLUGIN(Sg02);
