title: new_scheme
citation: Unpublished
family: hibe
curves: [bls12_381, bn254, bn_snark, bls12_377]  # the first is the default
security: {notion: IND-ID-CPA, assumption: none stated, model: random oracle, status: unproven}
features:
  [public_encryption, identity_based, delegation, unbounded_depth, unlimited_group_size,
   prime_order]
requirements: [trusted_setup, deployment_unicast, deployment_confidential]
# `check` holds the constant_* features and the sizes under `costs` against what it measures.
costs:
  public_key: O(1)
  secret_key: O(depth)
  receiver_storage: O(depth)
  header: O(depth)
  keygen: O(depth)
  encrypt: O(depth)
  decrypt: O(depth)
provenance: An example after Gentry and Silverberg, with one header element for each level.
