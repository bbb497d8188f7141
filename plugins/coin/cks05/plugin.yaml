title: CKS05, the Diffie-Hellman coin
citation: Cachin, Kursawe and Shoup, Journal of Cryptology 2005
family: coin
curves: [p256, bn254, bn_snark, bls12_381, bls12_377, ed25519, p192, p224, p384, p521]
security:
  notion: static unpredictability
  assumption: CDH, or DDH if the threshold exceeds the corruptions by more than one
  model: random oracle
  status: proven
  level: 128  # two names with one SHA-256 digest share their coin
features: [robust, verifiable_shares, one_round, unique, pairing_free, constant_secret_key]
requirements:
  [trusted_setup, users_fixed_at_setup, threshold_fixed_at_setup, deployment_unicast,
   deployment_confidential]
notes:
  unlimited_group_size: >-
    Making a share costs the same at any size, but whoever checks shares stores n keys.
costs:
  public_key: O(1)
  verification_key: O(n)
  secret_key: O(1)
  share: O(1)
  setup: O(n)
  verify_share: O(1)
  verify_shares: O(threshold)
  combine: O(threshold)
memory: 8000 * n
provenance: >-
  Written without the paper at hand, from equations that were cross-checked with Thetacrypt (commit
  b77492e), which hashes names to a power of the generator. The paper keeps one bit of the coin's
  hash, and we keep all 32 bytes.
