// Baek and Zheng's cipher, on an asymmetric pairing: ElGamal in G1, and in G2 a signature on the
// ciphertext under u = g^r. Pairings check both ciphertexts and shares, which need no proofs.
#include <threshold/elgamal.hpp>
using namespace pairbench;
using dealer::PairedShares;

struct Bz03 {
  using PublicKey = elgamal::BindingKey;
  using VerificationKey = PairedShares::Key;
  using SecretKey = dealer::SecretKey;
  using Share = dealer::PlainShare;
  struct Header {
    G1 u;
    G2 w;
    FIELDS(u, w);
  };

  struct KeyCheck {
    Lines g2, y2;  // y2 = g2^x
  };

  // A true hash to the curve. With g2^H(...), anyone could sign another ciphertext under u.
  static G2 tag(const PublicKey& pk, const G1& u, const Bytes& label, const Bytes& box) {
    return G2::hash("bz03 tag", to_bytes(u, pk.context(label, box)));
  }

  static Dealt<PublicKey, VerificationKey, SecretKey> setup(Index n, Index t,
                                                            const Options& options, Rng& rng) {
    const dealer::Dealing dealing(n, t, rng);
    return {PublicKey::of(dealing, options), dealing.verification_key<G2>(), dealing.secret_keys()};
  }

  static elgamal::Sender prepare_encrypt(const PublicKey& pk) { return elgamal::Sender(pk.y); }

  static Ciphertext<Header> encrypt(const PublicKey& pk, const elgamal::Sender& sender,
                                    const Bytes& label, const Bytes& message, Rng& rng) {
    const Fr r = rng.scalar();
    auto [u, box] = sender.seal(r, label, message);
    const G2 w = pow(tag(pk, u, label, box), r);
    return {{u, w}, label, std::move(box)};
  }

  // e(g, w) = e(u, tag).
  static bool verify_ciphertext(const PublicKey& pk, const Ciphertext<Header>& ciphertext) {
    const auto& [u, w] = ciphertext.header;
    const G2 h = tag(pk, u, ciphertext.label, ciphertext.box);
    return !u.is_identity() && multi_pairing({{G1::generator(), w}, {inverse(u), h}}).is_identity();
  }

  static Share share(const VerificationKey& vk, const SecretKey& sk, Index i,
                     const Ciphertext<Header>& ciphertext) {
    return {pow(elgamal::base_of(ciphertext), sk.x)};
  }

  static PairedShares prepare_verify_share(const VerificationKey& vk) { return {}; }
  static constexpr auto prepare_verify_shares = prepare_verify_share;

  static bool verify_share(const VerificationKey& vk, const PairedShares& pairings,
                           const Ciphertext<Header>& ciphertext, Index i, const Share& share) {
    return pairings.holds(vk, i, elgamal::base_of(ciphertext), share);
  }

  static Signers verify_shares(const VerificationKey& vk, const PairedShares& pairings,
                               const Ciphertext<Header>& ciphertext, const Signers& S,
                               const std::vector<Share>& shares, Rng& rng) {
    return pairings.culprits(vk, elgamal::base_of(ciphertext), S, shares, rng);
  }

  static Bytes combine(const VerificationKey& vk, const Ciphertext<Header>& ciphertext,
                       const Signers& S, const std::vector<Share>& shares) {
    return elgamal::open(ciphertext, S, shares);
  }

  static KeyCheck prepare_combine_optimistic(const VerificationKey& vk) {
    return {Lines(G2::generator()), Lines(vk.joint())};
  }

  // The key is u^x if e(key, g2) = e(u, g2^x).
  static Bytes combine_optimistic(const VerificationKey& vk, const KeyCheck& lines,
                                  const Ciphertext<Header>& ciphertext, const Signers& S,
                                  const std::vector<Share>& shares) {
    const G1 key = dealer::interpolate(S, shares);
    const FixedPairs pairs{{key, &lines.g2}, {inverse(elgamal::base_of(ciphertext)), &lines.y2}};
    require(multi_pairing({}, pairs).is_identity(), "the shares give a wrong key");
    return elgamal::open(ciphertext, key);
  }
};

THRESHOLD_PLUGIN(Bz03);
