title: FAME
citation: Agrawal and Chase, CCS 2017, section 3
family: abe
curves: [bls12_381, bn254, bn_snark, bls12_377]
parameters:
  policy: {shape: read_once, reason: two rows of one attribute would cancel each other's mask}
security: {notion: adaptive IND-CPA, assumption: DLIN, model: random oracle, status: proven}
features:
  [public_encryption, adaptive, attribute_based, monotone_policies, large_universe,
   constant_pairings, limited_by_attributes]
requirements: [trusted_setup, deployment_unicast, deployment_confidential]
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
memory: 250000000 + 600000 * attributes
provenance: >-
  Written without the paper at hand, and cross-checked with Agrawal's code. Attributes and columns
  are hashed apart, so neither can pose as the other.
