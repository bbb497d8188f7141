title: FROST
citation: Komlo and Goldberg, SAC 2020, as specified by RFC 9591
family: signature
# Reading points is cheaper on p256, but only on ed25519 is it the RFC's scheme.
curves: [ed25519, p256, bn254, bls12_381, bn_snark, bls12_377, p192, p224, p384, p521, ss1536]
parameters:
  subset: {equals: n, reason: the dealer fixes the committee}
depends:
  share: [threshold, message_size]
  verify_share: [threshold]
  verify_shares: [threshold]
security:
  notion: static EUF-CMA
  assumption: one-more discrete logarithm
  model: random oracle
  status: proven
features:
  [verifiable_shares, constant_signature, standard_signature, constant_secret_key, pairing_free]
requirements:
  [trusted_setup, users_fixed_at_setup, threshold_fixed_at_setup, signers_fixed_in_advance,
   deployment_unicast, deployment_confidential]
notes:
  standard_signature: On ed25519, as Ed25519. Other curves use tags of ours, and are not RFC 9591.
  robust: A bad share is identified, but signing starts again.
costs:
  public_key: O(1)
  verification_key: O(n)
  secret_key: O(1)
  signing_package: O(threshold)
  signature: O(1)
  setup: O(n)
  commit: O(1)
  session: O(threshold)
  verify_shares: O(threshold)
  combine: O(threshold)
  verify: O(1)
memory: 8000 * n
provenance: >-
  On ed25519 it is the suite FROST(Ed25519, SHA-512) with a trusted dealer: it reproduces the vectors
  of the RFC's appendix E.1, and OpenSSL verifies its signatures. The batch check of shares is ours.
