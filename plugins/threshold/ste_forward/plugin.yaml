title: Forward-secure silent threshold encryption
citation: Garg, Kolonelos, Policharla and Wang, CRYPTO 2024, section 6.4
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
  tree_depth:
    kind: count
    default: 16
    min: 2
    max: 60
    title: the depth of the key tree, which has 2^(depth + 1) - 1 epochs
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
  notion: static forward-secure IND-CPA
  assumption: generic group
  model: random oracle
  status: unproven
  powers: 2^ceil(log(n + 1))
caveats:
  - kind: unproven
    note: The paper argues its forward security informally, and gives no proof.
  - kind: repaired
    note: >-
      As published, too few shares or one rogue key open a ciphertext. Our repairs are not peer
      reviewed.
  - kind: reconstructed
    note: >-
      The paper gives only the verification equation. The key tree is Pixel's, written without that
      paper at hand.
  - kind: trust
    note: >-
      Whoever knows the secret behind the reference string opens every ciphertext, with no share.
features:
  [public_encryption, silent_setup, threshold_per_ciphertext, robust, verifiable_shares, one_round,
   constant_header, constant_secret_key, revocation, post_compromise, key_evolving]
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
memory: 16000 * n + 20000000
provenance: >-
  As ste, with Pixel signatures for shares. Keys stay in the group of the hints, where the paper's
  equation has them in the other, and a ciphertext's tag is a scalar.
