title: FABEO
citation: Riepel and Wee, CCS 2022, figure 1
family: abe
curves: [bls12_381, bn254, bn_snark, bls12_377]
security:
  notion: adaptive IND-CPA
  assumption: generic group
  model: random oracle
  status: proven
caveats:
  - kind: reconstructed
    note: Its handling of a policy that repeats an attribute is written from memory of the paper.
features:
  [public_encryption, adaptive, attribute_based, monotone_policies, repeated_attributes,
   large_universe, constant_pairings, limited_by_attributes]
requirements: [trusted_setup, deployment_unicast, deployment_confidential]
notes:
  constant_pairings: Three, and at most one more for each repetition of the most frequent attribute.
costs:
  public_key: O(1)
  secret_key: O(attributes)
  receiver_storage: O(attributes)
  header: O(attributes)
  setup: O(1)
  keygen: O(attributes)
  prepare: O(attributes)
  encrypt: O(attributes)
  decrypt: O(attributes)
memory: 100000000 + 100000 * attributes
provenance: >-
  Written without the paper at hand. The case without repeated attributes agrees with the authors'
  code (commit 1449590). The general one has a mask for each occurrence.
