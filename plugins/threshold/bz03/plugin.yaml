title: BZ03
citation: Baek and Zheng, IEEE GLOBECOM 2003
family: threshold
curves: [bls12_381, bn254, bn_snark, bls12_377, ss1536]
parameters:
  subset: {equals: n, reason: the dealer fixes the committee}
options:
  bind:
    kind: choice
    choices: [payload, header]
    title: what the ciphertext's tag covers, by default the payload too
depends:
  prepare: [threshold]  # an optimistic member interpolates g2^x
security: {notion: static IND-CCA, assumption: co-CDH, model: random oracle, status: proven}
caveats:
  - kind: asymmetric
    note: Its proof is for a symmetric pairing, and does not cover this asymmetric form.
  - kind: repaired
    note: A member who skips the checks of shares confirms the key with a pairing, which is our addition.
  - kind: weakened
    when: {bind: header}
    note: With bind=header it is not IND-CCA, as the shares for a header open any box under it.
features:
  [public_encryption, cca, agreement, robust, verifiable_shares, constant_header,
   constant_secret_key, one_round]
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
  b77492e). That code has the groups the other way round, hashes to a power of the generator, and
  covers neither label nor box. The label and the assignment to G1 and G2 are ours.
