title: BSW07
citation: Bethencourt, Sahai and Waters, IEEE S&P 2007, section 4.2
family: abe
curves: [bls12_381, bn254, bn_snark, bls12_377]
security:
  notion: adaptive IND-CPA
  assumption: generic group
  model: random oracle
  status: proven
caveats:
  - kind: asymmetric
    note: Its proof is for a symmetric pairing, and does not cover this asymmetric form.
features:
  [public_encryption, adaptive, attribute_based, monotone_policies, repeated_attributes,
   large_universe, limited_by_attributes]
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
memory: 100000000 + 200000 * attributes
provenance: >-
  Written without the paper at hand, and cross-checked with the code in the repository of FABEO's
  authors (commit 1449590). It leaves out delegation. Decrypt is one multi-pairing in place of a
  recursion, and an AND gate shares by a sum, which needs no weights.
