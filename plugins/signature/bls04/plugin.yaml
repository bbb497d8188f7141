title: BLS04, threshold form
citation: Boneh, Lynn and Shacham, Journal of Cryptology 2004; Boldyreva, PKC 2003
family: signature
curves: [bls12_381, bn254, bn_snark, bls12_377, ss1536]
parameters:
  subset: {equals: n, reason: the dealer fixes the committee}
security: {notion: static EUF-CMA, assumption: co-CDH, model: random oracle, status: proven}
features:
  [robust, verifiable_shares, one_round, unique, constant_signature, standard_signature,
   constant_secret_key]
requirements:
  [trusted_setup, users_fixed_at_setup, threshold_fixed_at_setup, deployment_unicast,
   deployment_confidential]
notes:
  standard_signature: On bls12_381, as BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_.
  unlimited_group_size: >-
    Making a share costs the same at any size, but whoever checks shares stores n keys.
costs:
  public_key: O(1)
  verification_key: O(n)
  secret_key: O(1)
  share: O(1)
  signature: O(1)
  setup: O(n)
  verify_share: O(1)
  verify_shares: O(threshold)
  combine: O(threshold)
  verify: O(1)
memory: 8000 * n + 2 * message_size
provenance: >-
  Written without the papers at hand, from equations that were cross-checked with Thetacrypt (commit
  b77492e), which signs in G2 and hashes to a power of the generator. On bls12_381, py_ecc verifies
  the combined signature.
