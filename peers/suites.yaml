# What is compared. Each key is a scheme of ours and a suite of drivers/main.rs; both get `params`.
# A row is an operation of the driver. Ours is the operation of that name, `plus` any others that
# the peer's call includes. It `rests_on` the rows of `primitives` that take most of its time.
primitives:
  peer: blst
  curve: bls12_381
  params: {terms: 1024, pairs: 8}
  note: blst's multiplications and hashes take constant time, and ours do not.
  rows:
    g1_mul: {}
    g1_hash: {}
    g1_decode: {}
    g1_msm: {}
    g2_mul: {}
    g2_hash: {}
    g2_decode: {}
    g2_msm: {}
    miller_loop: {}
    final_exp: {}
    pairing: {}
    multi_pairing: {}

bls04:
  peer: blst
  curve: bls12_381
  params: &committee {n: 100, threshold: 34, message_size: 32}
  note: Both sign in G1, and check subgroups only when they read bytes. blst has no sharing, so the
    driver deals and interpolates over its arithmetic. blst raises to secrets in constant time, and
    ours does not.
  rows:
    setup: {rests_on: [g2_mul], note: blst has no table for a fixed base.}
    share: {plus: [serialize_share], rests_on: [g1_hash, g1_mul]}
    deserialize_share: {rests_on: [g1_decode]}
    verify_share: {rests_on: [g1_hash, pairing]}
    verify_shares: {rests_on: [g1_msm, g2_msm, pairing], note: Both batch with weights of 128 bits.}
    combine: {plus: [serialize_signature], rests_on: [g1_msm]}
    verify: {rests_on: [g1_hash, pairing], note: Both store the lines of g2 and of the key.}

bz03:
  peer: blsttc
  curve: bls12_381
  params: *committee
  note: Both are Baek and Zheng's cipher, with u and shares in G1 and the tag in G2. blsttc has no
    label, and a stream cipher where ours has an authenticated box. It raises to secrets in
    constant time, and ours does not.
  rows:
    setup: {rests_on: [g2_mul], note: blsttc's verification keys are in G1 and ours in G2.}
    encrypt: {plus: [serialize_ciphertext], rests_on: [g2_hash, g2_mul]}
    deserialize_ciphertext: {rests_on: [g1_decode, g2_decode]}
    verify_ciphertext: {rests_on: [g2_hash, pairing], note: blsttc compares two whole pairings.}
    share: {plus: [serialize_share], rests_on: [g1_mul], note: Neither checks the ciphertext again.}
    deserialize_share: {rests_on: [g1_decode]}
    verify_share:
      rests_on: [pairing]
      note: With its keys in G1, blsttc hashes the tag again, and compares two whole pairings.
    combine: {rests_on: [g1_msm], note: blsttc raises each share by itself. Neither checks shares.}

frost:
  peer: frost-ed25519
  curve: ed25519
  params: *committee
  note: Both are RFC 9591 on curve25519-dalek. frost-ed25519 raises to secrets in constant time,
    and ours does not.
  rows:
    setup: {note: frost-ed25519 also commits to the polynomial and gives each member a copy.}
    commit: {}
    deserialize_commitment: {note: Both check the subgroup.}
    session: {}
    share: {}
    verify_share: {note: Both are given the session.}
    combine: {plus: [verify], note: frost-ed25519 verifies the signature that it makes.}
    verify: {}

bsw07:
  peer: rabe
  curve: bn_snark
  params: &policy {attributes: 10, message_size: 32}
  note: rabe has the mirrored layout, with attributes hashed to G2. It hashes as g^H(x), which
    reveals the logarithm, in every call; ours hashes to the curve, in prepare. It parses the policy
    in every call, and shares an AND by a polynomial.
  rows:
    setup: {note: rabe draws its generators and makes a key for delegation.}
    keygen: {}
    encrypt: {}
    decrypt: {note: rabe takes whole pairings and weights them in GT.}

fame:
  peer: rabe
  curve: bn_snark
  params: *policy
  note: The layout is the same. rabe hashes as g^H(x), which reveals the logarithm, in every call;
    ours hashes to the curve, in prepare. It parses the policy in every call.
  rows:
    setup: {note: rabe draws its generators.}
    keygen: {}
    encrypt: {}
    decrypt: {note: rabe takes six whole pairings.}
