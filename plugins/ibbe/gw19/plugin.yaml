title: Ge and Wei 2019
citation: Ge and Wei, PKC 2019, section 3.1
family: ibbe
curves: [bls12_381, bn254, bn_snark, bls12_377]
parameters:
  subset: {max: m, reason: setup fixes the largest set}
options:
  m: {kind: count, title: largest set}  # left out, it is n
depends:
  setup: [n]
  keygen: [n]
  prepare: [n]
  public_key: [n]
  master_key: [n]
  secret_key: [n]
  receiver_storage: [n]
security: {notion: adaptive IND-CPA, assumption: SXDH, model: standard, status: proven}
features:
  [public_encryption, revocation, identity_based, adaptive, constant_header, backward_secrecy,
   forward_secrecy]
requirements:
  [trusted_setup, largest_set_fixed_at_setup, deployment_unicast, deployment_confidential]
costs:
  public_key: O(n)
  secret_key: O(n)
  receiver_storage: O(n)
  header: O(1)
  setup: O(n)
  keygen: O(n)
  encrypt: O(subset * log(subset)^2)
  decrypt: O(subset * log(subset)^2)
memory: 2600 * n + 1500 * subset + 1000 * m
provenance: >-
  The basic scheme, without revocation, with G1 and G2 swapped as by Chhatrapati, Hohenberger,
  Trombo and Vusirikala (2022); SXDH treats them alike. It was written without the paper at hand, so
  its assumption is quoted from memory. Hashing names is ours. The master key also holds a seed for
  the logarithms u and w, which makes KeyGen fixed-base, and Decrypt's five pairings are merged into
  three.
