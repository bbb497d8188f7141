title: Silent threshold broadcast encryption
citation: Garg, Kolonelos, Policharla and Wang, CRYPTO 2024, section 1.2 and Remark 2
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
  ciphertext: [n, subset, threshold, message_size]
  combine: [n, subset, threshold, message_size]
  member_work: [n, subset, threshold, message_size]
  member_work_optimistic: [n, subset, threshold, message_size]
  request: &network
    [n, subset, threshold, message_size, network, engine, rate, faulty, fault, checking]
  stage: *network
  public_key: [n]
  verification_key: [n]
  encrypt: [n, subset, message_size]
  verify_hints: [n]
  aggregate_hints: [n]
  preprocess: [n]
  preprocess_download: [n]
  admit: [n]
  rekey: [n]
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
  [public_encryption, silent_setup, threshold_per_ciphertext, subset_per_ciphertext, robust,
   verifiable_shares, one_round, constant_header, constant_secret_key, revocation, post_compromise]
requirements: [reference_string, users_fixed_at_setup, decrypt_needs_public_key]
costs:
  crs: O(n)
  hint: O(n)
  public_key: O(n)
  verification_key: O(n^2)
  secret_key: O(1)
  header: O(1)
  share: O(1)
  setup: O(n)
  keygen: O(n)
  verify_hint: O(n)
  aggregate_hints: O(n^2)
  preprocess: O(n^2)
  encrypt: O(subset)
  verify_share: O(1)
  verify_shares: O(threshold)
  combine: O(n * subset)
memory: 350 * n^2
provenance: >-
  The paper names this use of ste and does not measure it. All n users register, and each ciphertext
  goes to its own `subset` of them. With threshold=1 it is distributed broadcast encryption. It has
  the repairs of ste, without which anyone could open a ciphertext to a small set.
