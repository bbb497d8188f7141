// Hashed ElGamal, under every cipher with a dealer: the header holds u = g^r, the box is sealed
// with y^r, and members raise u.
#pragma once

#include <threshold/dealer.hpp>
#include <threshold/family.hpp>

namespace pairbench::elgamal {

struct Sealed {
  G1 u;
  Bytes box;
};

struct Sender {
  explicit Sender(const G1& public_key) : y(public_key) {}

  // u, and the key y^r.
  Vector<G1> powers(const Fr& r) const { return {pow(g, r), pow(y, r)}; }

  static Sealed seal(const Vector<G1>& powers, const Bytes& label, const Bytes& message) {
    return {powers[0], pairbench::seal(to_bytes(powers[1]), message, to_bytes(label, powers[0]))};
  }
  Sealed seal(const Fr& r, const Bytes& label, const Bytes& message) const {
    return seal(powers(r), label, message);
  }

  dealer::Base g, y;
};

template <class Header>
const G1& base_of(const Ciphertext<Header>& ciphertext) {
  require(!ciphertext.header.u.is_identity(), "the header holds the identity");
  return ciphertext.header.u;
}

template <class Header>
Bytes open(const Ciphertext<Header>& ciphertext, const G1& key) {
  return unseal(to_bytes(key), ciphertext.box, to_bytes(ciphertext.label, base_of(ciphertext)));
}

template <class Header, class Share>
Bytes open(const Ciphertext<Header>& ciphertext, const Signers& S,
           const std::vector<Share>& shares) {
  return open(ciphertext, dealer::interpolate(S, shares));
}

// The key of a cipher whose ciphertexts anyone can check.
struct BindingKey {
  G1 y;
  bool binds_payload;
  FIELDS(y, binds_payload);

  static BindingKey of(const dealer::Dealing& dealing, const Options& options) {
    return {dealing.public_key<G1>(), options.get<std::string>("bind", "payload") == "payload"};
  }

  // What the check covers besides the header. Without the box, anyone can send a victim's header
  // with another box, and open the first with the shares for the second.
  Bytes context(const Bytes& label, const Bytes& box) const {
    return binds_payload ? to_bytes(y, label, digest("threshold box", box)) : to_bytes(y, label);
  }
};

}  // namespace pairbench::elgamal
