title: Lewko 2012
citation: Lewko, EUROCRYPT 2012, appendix B.3
family: hibe
curves: [bls12_381, bn254, bn_snark, bls12_377]
options:
  dimension: {kind: choice, choices: [6, 10], default: 10, title: dimension}
security:
  notion: adaptive IND-ID-CPA
  assumption: decisional linear
  model: standard
  status: proven
caveats:
  - kind: asymmetric
    note: Its proof is for a symmetric pairing, and does not cover this asymmetric form.
  - kind: unproven
    when: {dimension: 6}
    note: Lewko's proof needs dimension 10. Nobody has proven dimension 6, which Guillevic measures.
features:
  [public_encryption, identity_based, delegation, unbounded_depth, unlimited_group_size,
   prime_order, adaptive]
requirements: [trusted_setup, deployment_unicast, deployment_confidential]
costs:
  public_key: O(1)
  secret_key: O(depth)
  receiver_storage: O(depth)
  header: O(depth)
  keygen: O(depth)
  delegate: O(depth)
  encrypt: O(depth)
  decrypt: O(depth)
memory: 50000000 + 1000000 * depth
provenance: >-
  As Guillevic restates it (ACNS 2013, section 5.2), as a key encapsulation and with two misprints
  repaired: KeyGen there lacks both factors I_i, and Decrypt pairs C_0 where it means C_i. Each
  level's identity is a hash of the path down to it.
