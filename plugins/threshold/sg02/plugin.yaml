title: SG02 (TDH2)
citation: Shoup and Gennaro, Journal of Cryptology 2002, scheme TDH2
family: threshold
curves: [p256, bn254, bn_snark, bls12_381, bls12_377, ed25519, p192, p224, p384, p521]
parameters:
  subset: {equals: n, reason: the dealer fixes the committee}
options:
  bind:
    kind: choice
    choices: [payload, header]
    title: what the ciphertext's proof covers, by default the payload too
depends:
  prepare: [threshold]  # an optimistic member interpolates the public key
security: {notion: static IND-CCA, assumption: DDH, model: random oracle, status: proven}
caveats:
  - kind: repaired
    note: >-
      The nonce of a ciphertext's proof is a hash of its key, so that a member can confirm the key.
      That change is ours, and is not peer reviewed.
  - kind: weakened
    when: {bind: header}
    note: With bind=header it is not IND-CCA, as the shares for a header open any box under it.
features:
  [public_encryption, cca, agreement, robust, verifiable_shares, constant_header,
   constant_secret_key, pairing_free, one_round]
requirements:
  [trusted_setup, users_fixed_at_setup, threshold_fixed_at_setup, deployment_unicast,
   deployment_confidential]
notes:
  cca: Not with bind=header.
  unlimited_group_size: >-
    Making a share costs the same at any size, but whoever checks shares stores n keys.
costs:
  public_key: O(1)
  verification_key: O(n)
  secret_key: O(1)
  header: O(1)
  share: O(1)
  setup: O(n)
  encrypt: O(1)
  verify_ciphertext: O(1)
  verify_share: O(1)
  verify_shares: O(threshold)
  combine: O(threshold)
memory: 8000 * n + 2 * message_size
provenance: >-
  Written without the paper at hand, from equations that were cross-checked with Thetacrypt (commit
  b77492e). Unlike there, the ciphertext's proof covers the public key and the box, each proof hashes
  its whole statement, and the box's key is derived from y^r directly. The nonce is ours: with it, an
  optimistic member recovers r, and checks that unchecked shares gave y^r.
