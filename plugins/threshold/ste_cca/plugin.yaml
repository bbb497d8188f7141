title: Silent threshold encryption, CCA
citation: Garg, Kolonelos, Policharla and Wang, CRYPTO 2024, section 6.2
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
  prepare: [n, subset]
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
  notion: static IND-CCA
  assumption: generic group
  model: random oracle
  status: proven
  powers: 2^ceil(log(n + 1))
caveats:
  - kind: repaired
    note: >-
      As published, too few shares or one rogue key open a ciphertext, and a malicious one opens for
      some quorums only. Our repairs are not peer reviewed.
  - kind: extended
    note: The paper only sketches this CCA form and its proof. The details are ours.
  - kind: trust
    note: >-
      Whoever knows the secret behind the reference string opens every ciphertext, with no share.
features:
  [public_encryption, silent_setup, threshold_per_ciphertext, cca, agreement, robust,
   verifiable_shares, one_round, constant_header, constant_secret_key, revocation, post_compromise]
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
  verify_ciphertext: O(1)
memory: 6000 * n + 15000000
provenance: >-
  As ste, with a Schnorr proof for the point that members sign. Binding it to the universe, the
  threshold and the label is our choice. The proof does not show that the rest of the header is well
  formed. So we derive the header from a seed that the key unmasks, and `combine` makes it again.
