title: Silent threshold signatures
citation: Garg, Kolonelos, Policharla and Wang, CRYPTO 2024, sections 2.2 and 2.3
family: signature
curves: [bls12_381, bn254, bn_snark, bls12_377]
parameters:
  threshold: {max: subset, reason: only members have shares}
options:
  groups:
    kind: choice
    choices: [usual, swapped]
    title: whether keys are in G1, as usual, or in G2, which shortens shares
  domain:
    kind: choice
    choices: [auto, integers]
    title: the slots' points, by default roots of unity where the curve has enough
depends:
  setup: [n]
  prepare: [n]
  combine: [n, subset, threshold, message_size]
  member_work: [n, subset, threshold, message_size]
  member_work_optimistic: [n, subset, threshold, message_size]
  request: &network
    [n, subset, threshold, message_size, network, engine, rate, faulty, fault, checking]
  stage: *network
  public_key: [n, subset]
  verification_key: [n, subset]
security:
  notion: static EUF-CMA
  assumption: generic group
  model: random oracle
  status: unproven
  powers: 2^ceil(log(n + 1))
caveats:
  - kind: unproven
    note: The paper proves only the encryption that it builds from this signature.
  - kind: repaired
    note: >-
      As published, too few shares or one rogue key make a signature. Our repairs are not peer
      reviewed.
  - kind: trust
    note: Whoever knows the secret behind the reference string forges any signature, with no share.
features:
  [silent_setup, threshold_per_signature, robust, verifiable_shares, one_round, constant_signature,
   constant_secret_key, post_compromise]
requirements: [reference_string, users_fixed_at_setup]
costs:
  crs: O(n)
  hint: O(n)
  public_key: O(1)
  verification_key: O(n)
  secret_key: O(1)
  share: O(1)
  setup: O(n)
  keygen: O(n)
  verify_hint: O(n)
  aggregate_hints: O(n * subset)
  preprocess: O(n * subset)
  verify_share: O(1)
  verify_shares: O(threshold)
  combine: O(n)
  signature: O(1)
  verify: O(1)
memory: 6000 * n + 15000000
provenance: >-
  The paper gives the five equations in its overview. Keys, hints, the witness and the repairs are
  those of ste, a share signs the message's hash, and the verifier chooses the threshold and checks
  a random combination of the equations in six pairings. A key must not also serve for ste, whose
  members sign any point.
