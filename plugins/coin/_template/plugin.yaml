title: new_scheme
citation: Unpublished
family: coin
curves: [bls12_381, bn254, bn_snark, bls12_377]  # the first is the default
security: {notion: unpredictable, assumption: none stated, model: random oracle, status: unproven}
# `check` holds the features that it can observe, and the sizes under `costs`, against the scheme.
features: [unique, robust, verifiable_shares, one_round, constant_secret_key]
requirements:
  [trusted_setup, users_fixed_at_setup, threshold_fixed_at_setup, deployment_unicast,
   deployment_confidential]
costs:
  public_key: O(1)
  verification_key: O(n)
  secret_key: O(1)
  share: O(1)
  setup: O(n)
  combine: O(threshold)
provenance: An example, a hash of the name raised to the shared key.
