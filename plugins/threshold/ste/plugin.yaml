title: Silent threshold encryption
citation: Garg, Kolonelos, Policharla and Wang, CRYPTO 2024, Construction 1
family: threshold
curves: [bls12_381, bn254, bn_snark, bls12_377]
parameters:
  threshold: {max: subset, reason: only members have shares}
options:
  groups:
    kind: choice
    choices: [usual, swapped]
    title: whether keys are in G1, as usual, or in G2, which shortens headers and shares
  domain:
    kind: choice
    choices: [auto, integers]
    title: the slots' points, by default roots of unity where the curve has enough
depends:
  setup: [n]
  prepare: [n]
  header: [threshold]
  ciphertext: [threshold, message_size]
  combine: [n, subset, threshold, message_size]
  member_work: [n, subset, threshold, message_size]
  member_work_optimistic: [n, subset, threshold, message_size]
  request: &network
    [n, subset, threshold, message_size, network, engine, rate, faulty, fault, checking]
  stage: *network
  public_key: [n, subset]
  verification_key: [n, subset]
security:
  notion: static IND-CPA
  assumption: generic group
  model: random oracle
  status: proven
  powers: 2^ceil(log(n + 1))
caveats:
  - kind: repaired
    note: >-
      As published, too few shares or one rogue key open a ciphertext. Our repairs are not peer
      reviewed.
  - kind: trust
    note: >-
      Whoever knows the secret behind the reference string opens every ciphertext, with no share.
features:
  [public_encryption, silent_setup, threshold_per_ciphertext, robust, verifiable_shares, one_round,
   constant_header, constant_secret_key, revocation, post_compromise]
requirements: [reference_string, users_fixed_at_setup, decrypt_needs_public_key]
costs:
  crs: O(n)
  hint: O(n)
  public_key: O(1)
  verification_key: O(n)
  secret_key: O(1)
  header: O(1)
  share: O(1)
  setup: O(n)
  keygen: O(n)
  verify_hint: O(n)
  aggregate_hints: O(n * subset)
  preprocess: O(n * subset)
  encrypt: O(1)
  verify_share: O(1)
  verify_shares: O(threshold)
  combine: O(n)
memory: 6000 * n + 15000000
provenance: >-
  The equations and the header are the paper's. As printed, one share too few decrypts, each empty
  slot counts as a share, and a rogue key opens everything, so we shift the degree check by N - (k -
  t) and demand a proof of possession. Also ours are the domain of integers, for curves without
  roots of unity, key generation in one multiplication for each point, the check of a hint in three
  pairings, and the label. A member multiplies any point that it is sent by its key, so where others
  submit ciphertexts use ste_cca.
