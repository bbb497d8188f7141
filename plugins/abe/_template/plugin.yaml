title: new_scheme
citation: Unpublished
family: abe
curves: [bls12_381, bn254, bn_snark, bls12_377]
security: {notion: IND-CPA, assumption: none stated, model: random oracle, status: unproven}
# `check` holds the features that it can observe, and the sizes under `costs`, against the scheme.
# If it cannot express every policy, set its `traits`, and here
# `parameters: {policy: {shape: conjunction}}` or `read_once`.
features:
  [public_encryption, attribute_based, monotone_policies, repeated_attributes, large_universe,
   limited_by_attributes]
requirements: [trusted_setup, deployment_unicast, deployment_confidential]
costs:
  public_key: O(1)
  secret_key: O(attributes)
  receiver_storage: O(attributes)
  header: O(attributes)
  setup: O(1)
  keygen: O(attributes)
  encrypt: O(attributes)
  decrypt: O(attributes)
provenance: An example, after Waters (PKC 2011), with attributes hashed to G1.
