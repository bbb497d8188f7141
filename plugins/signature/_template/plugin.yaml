title: new_scheme
citation: Unpublished
family: signature
curves: [bls12_381, bn254, bn_snark, bls12_377]  # the first is the default
parameters:
  subset: {equals: n, reason: the dealer fixes the committee}
security: {notion: EUF-CMA, assumption: none stated, model: random oracle, status: unproven}
# `check` holds the features that it can observe, and the sizes under `costs`, against the scheme.
features: [unique, constant_signature, robust, verifiable_shares, one_round, constant_secret_key]
requirements:
  [trusted_setup, users_fixed_at_setup, threshold_fixed_at_setup, deployment_unicast,
   deployment_confidential]
costs:
  public_key: O(1)
  verification_key: O(n)
  secret_key: O(1)
  signature: O(1)
  share: O(1)
  setup: O(n)
  combine: O(threshold)
provenance: An example, a hash of the message raised to the shared key.
