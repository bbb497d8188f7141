title: Flexible silent threshold encryption
citation: Garg, Kolonelos, Policharla and Wang, CRYPTO 2024, section 6.3 and Remark 4
family: threshold
curves: [bls12_381, bn254, bn_snark, bls12_377]
parameters:
  threshold: {max: subset, reason: only members have shares}
options:
  groups:
    kind: choice
    choices: [usual, swapped]
    title: whether keys are in G1, as usual, or in G2, which shortens headers and shares
depends:
  setup: [n]
  # A set smaller than n costs an encryptor one more table, and one more power from it.
  prepare: [n, subset]
  encrypt: [n, subset, message_size]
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
  powers: n + 1
caveats:
  - kind: repaired
    note: As published, anyone can open a ciphertext. Our repairs are not peer reviewed.
  - kind: extended
    note: The paper gives it for a threshold of 1. Its form for any threshold is ours.
  - kind: trust
    note: >-
      Whoever knows the secret behind the reference string opens every ciphertext, with no share.
features:
  [public_encryption, silent_setup, threshold_per_ciphertext, robust, verifiable_shares, one_round,
   constant_header, constant_secret_key, revocation, post_compromise, committee_per_ciphertext]
requirements: [reference_string, largest_set_fixed_at_setup, decrypt_needs_public_key]
notes:
  committee_per_ciphertext: >-
    Each new committee costs the sender a `preprocess`, or `aggregate_hints` if it knows the hints.
costs:
  crs: O(n)
  hint: O(n)
  public_key: O(1)
  verification_key: O(n * subset)
  secret_key: O(1)
  header: O(1)
  share: O(1)
  setup: O(n)
  keygen: O(n)
  verify_hint: O(n)
  aggregate_hints: O(subset^2)
  preprocess: O(n * subset)
  encrypt: O(1)
  verify_share: O(1)
  verify_shares: O(threshold)
  combine: O(subset^2)
memory: 350 * n * subset + 1000 * subset^2
provenance: >-
  The keys are the paper's, less a hint's last power, with which anyone decrypts. The other repairs
  are those of ste. A domain as small as the set, and the witness from raw hints, are ours. Keys
  have no slot, so n only bounds the size of a set. With threshold=1 it is flexible broadcast
  encryption, where `witness` makes a recipient's decryption key for a set.
