title: new_scheme
citation: Unpublished
family: ibbe
curves: [bls12_381, bn254, bn_snark, bls12_377]  # the first is the default
parameters:
  subset: {max: m, reason: setup fixes the largest set}
options:
  m: {kind: count, title: largest set}  # left out, it is subset
security: {notion: IND-CPA, assumption: none stated, model: standard, status: unproven}
# `check` holds the constant_* features and the sizes under `costs` against what it measures.
features:
  [public_encryption, revocation, identity_based, constant_header, backward_secrecy,
   forward_secrecy]
requirements:
  [trusted_setup, largest_set_fixed_at_setup, deployment_unicast, deployment_confidential]
costs:
  public_key: O(subset)
  secret_key: O(subset)
  receiver_storage: O(subset)
  header: O(1)
  setup: O(subset)
  keygen: O(subset)
  encrypt: O(subset * log(subset)^2)
  decrypt: O(subset * log(subset)^2)
provenance: An example with a constant header and keys that grow with the largest set.
