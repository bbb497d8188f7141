title: Waters11
citation: Waters, PKC 2011, section 3
family: abe
curves: [bls12_381, bn254, bn_snark, bls12_377]
security:
  notion: selective IND-CPA
  assumption: decision q-parallel BDHE
  model: standard
  status: proven
caveats:
  - kind: asymmetric
    note: Its proof is for a symmetric pairing, and does not cover this asymmetric form.
features:
  [public_encryption, attribute_based, monotone_policies, repeated_attributes,
   limited_by_attributes]
requirements: [trusted_setup, universe_fixed_at_setup, deployment_unicast, deployment_confidential]
costs:
  public_key: O(attributes)
  secret_key: O(attributes)
  receiver_storage: O(attributes)
  header: O(attributes)
  setup: O(attributes)
  keygen: O(attributes)
  prepare: O(attributes)
  encrypt: O(attributes)
  decrypt: O(attributes)
memory: 100000000 + 100000 * attributes
provenance: >-
  Written without the paper at hand, and cross-checked with the code in the repository of FABEO's
  authors (commit 1449590). Decrypt merges the pairings that share a point, so that I rows take I +
  2 in place of 2I + 1.
