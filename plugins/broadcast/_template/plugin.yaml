title: new_scheme
citation: Unpublished
family: broadcast
curves: [bls12_381, bn254, bn_snark, bls12_377]  # the first is the default
security: {notion: IND-CPA, assumption: none stated, model: standard, status: unproven}
# `check` holds the constant_* features and the sizes under `costs` against what it measures.
features:
  [public_encryption, revocation, constant_secret_key, unlimited_group_size, backward_secrecy,
   forward_secrecy]
requirements: [trusted_setup, users_fixed_at_setup, deployment_unicast, deployment_confidential]
costs:
  public_key: O(n)
  secret_key: O(1)
  receiver_storage: O(1)
  header: O(subset)
  setup: O(n)
  keygen: O(1)
  encrypt: O(subset)
  decrypt: O(1)
provenance: An example with one header element for each recipient.
